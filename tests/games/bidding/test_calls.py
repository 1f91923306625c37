"""What the systems bid, and what they say of it."""

from random import Random

import pytest

from benchmarks.bidding import bid, boards, broken_promises, doubtful_calls
from handrec.games.bridge.auction_story import what_was_learned
from handrec.games.bridge.bidding import KNOWN, load_system, read_auction, sections
from handrec.model.contracts import declarer_of
from handrec.model.spelling.hands import parse_hand
from tests.support import SAMPLES

TRANSFERS = str(SAMPLES / "systems" / "acol-with-transfers.yaml")


def read(calls, system="sayc"):
    return read_auction(calls.split(), 0, 0, (load_system(system),) * 2)


def cards(hand):
    parsed = parse_hand(hand)
    assert parsed.size == 13
    return parsed.cards


@pytest.mark.parametrize(
    ("system", "calls", "hand", "call"),
    [
        ("sayc", "", "KQ4.AJ3.KJ62.Q98", "1NT"),
        ("acol", "", "KQ4.AJ3.KJ62.Q98", "1D"),
        ("sayc", "", "KQ42.AJ3.K62.987", "1C"),
        ("acol", "", "KQ42.AJ3.K62.987", "1NT"),
        ("sayc", "", "AK42.93.KJ62.Q98", "1D"),
        ("sayc", "", "AK432.KQ932.Q2.9", "1S"),
        ("sayc", "", "KQJ932.93.862.98", "2S"),
        ("sayc", "P P P", "KQJ932.93.862.98", "P"),
        ("sayc", "1NT P", "92.J9532.862.983", "2D"),
        ("acol", "1NT P", "92.J9532.862.983", "2H"),
        (TRANSFERS, "1NT P", "92.J9532.862.983", "2D"),
        (TRANSFERS, "1NT P 2D P", "KQ42.AJ3.K62.987", "2H"),
        ("sayc", "1NT P 2D P", "KQ4.A3.KQJ62.Q98", "2H"),
        ("sayc", "1H P 1NT P 2H P", "92.J3.KQ862.9832", "P"),
        ("sayc", "1H P", "92.Q53.K862.Q832", "2H"),
        ("acol", "1H P", "92.Q53.K862.Q832", "1NT"),
        ("sayc", "1H 3D P", "K854.A852.AJ4.A7", "3NT"),
        ("sayc", "1H 3D P", "K854.A852.J4.Q72", "P"),
        ("sayc", "2D 2H", "973.A65.AQJ632.K", "5D"),
        ("acol", "2D X", "Q965.K962.Q965.7", "4D"),
        ("acol", "2D X", "Q965.K962.Q96.72", "3D"),
        ("acol", "1S P 1NT P 2NT P", "7.A653.9852.K732", "P"),
        ("acol", "1S P 1NT P 2NT P", "7.A653.J852.K732", "3NT"),
        ("sayc", "1D 2C P P", "T65.KT8.AK86543.", "2D"),
        ("sayc", "1D", "KQT876432.76..63", "4S"),
        ("sayc", "1D", "Q.9.K8.KJ9876543", "5C"),
        ("sayc", "1C P 2S P", "975.8.AKQJ.J8754", "4S"),
        ("sayc", "1S 2H", ".A9.AQ98.AJ87654", "3C"),
        ("sayc", "1H 2D", "K.JT862.65.QT742", "4H"),
        ("sayc", "1S 2C", "KQ96.A9754.Q86.5", "3C"),
        ("sayc", "1D", "KJ64.AQ64.J53.A7", "X"),
        ("sayc", "1S P", "972.KT973..AQ974", "3S"),
        ("sayc", "1D P 1H P 2C P", "AQJ9.AJ53.A.T874", "3NT"),
        ("sayc", "3C P P 3H P P", "Q875.AKQ.J63.875", "P"),
        ("sayc", "1NT P 2H P 2S P 2NT P 3S P", "JT652.5.KJ862.K5", "P"),
        ("sayc", "1D P P", "73.KQ.QT762.AK93", "1NT"),
        ("sayc", "1S 2S P 2NT", "AKQJ963.A2..KT32", "4S"),
        ("sayc", "1NT P 2C P 2H P 3D P", "AJ6.KQ862.K83.Q5", "3H"),
        ("acol", "1S P 1NT P 3H P", "643.6.KQ62.K6542", "4S"),
        ("acol", "1H P 1S P 3D P", "KQ532.9874.T.J64", "4H"),
        ("acol", "1C 1S X", "T.T7652.KJ86.T83", "P"),
        ("acol", "1D 1S 2H 2S P P", "K6.KJT862.2.K842", "3H"),
        ("acol", "1D P 2C P 2D P", "93.Q4.3.AQJT7643", "3C"),
        ("acol", "1H P 1NT P 2D P 2H P 2NT P", "KJ5.Q62.86.98542", "3H"),
        ("acol", "1D 1NT P", "QJ863.AT54.3.T75", "2C"),
        ("acol", "2NT P 3C P 3D P", "9.AT42.KT54.KJ73", "4NT"),
        ("acol", "1S P 2D P 3D P", "K73.J75.AJ95.K82", "3S"),
        ("acol", "1H P 1S P", "A.AK98742.K4.A94", "4H"),
        ("acol", "2D", "JT862.QJ6.AQJ8.2", "P"),
        ("sayc", "1S 2D", "Q7.AQ9.T94.AK875", "3C"),
        ("sayc", "1C P 1D 1H P P X P", "AJ86.A6.62.QJ943", "1S"),
        ("sayc", "3S P", "KQJ.AK42.AJ954.A", "4NT"),
        ("acol", "1D P 2C", "AQT73.AK875.76.8", "2S"),
        ("acol", "1H 1S 2H 2S P 3S P", "T65.Q73.K4.J5432", "P"),
        ("acol", "1S 2H 2S P P 3H P P", "J84.KJ5.Q6.T8543", "P"),
        ("sayc", "2C P 2D P 2NT P 3H P 3S P 3NT P", "AK63.AKT5.AKT.K7", "4S"),
        ("sayc", "1H", "AKQJ87432.Q.J95.", "4S"),
        ("sayc", "1S P 2C P", "AJ765.AQ63.JT82.", "2H"),
        ("sayc", "1C 3H P P", "Q2.J.AJ94.AKQJ53", "X"),
        ("acol", "3S P P", "3.AKQT852.95.K84", "4H"),
        ("sayc", "2H P P X P 2S P", "KJ9532.AK5.Q.KQJ", "4S"),
        ("sayc", "2S", "A4.A6.AKQT762.J6", "3NT"),
        ("sayc", "1D 1S 3NT 4S", ".T64.KQ654.AQT96", "P"),
        ("sayc", "1H 2S X 4S", ".AKT75432.AT97.3", "5H"),
        ("acol", "1D 4H P P X P", "863.JT.AQT94.T52", "5D"),
        ("acol", "1S", "4.AT987632.9.T63", "4H"),
        ("sayc", "1D", "K7542.T8754.94.K", "P"),
        ("sayc", "1D 1S 2H P 2S P 3C P 3D P 3H P", "87.T7.AKQJT93.A9", "5D"),
        ("acol", "2C P 2NT P 3D P", "QJ95.K.QT965.543", "4D"),
        ("sayc", "3H 3NT 4H P P", "AKT.A7.K6543.AJ3", "X"),
        ("sayc", "1S 2H", "K.J43.AK9732.862", "3D"),
        ("sayc", "1C 2C P", "93.A7.A9643.JT74", "2H"),
        ("acol", "1S 2H 2S 3H 3S P", "K98.953.763.AQ62", "P"),
        ("acol", "1C 1H 1S P 2C", "9.AQJ7532.AQJ75.", "4H"),
        ("acol", "1NT 2C P", "K654.AKJT3.T8.T4", "2H"),
        ("acol", "1H P P X", "K5.AKQJ9864.Q6.4", "3H"),
        ("sayc", "1D P P 2C X P", "7643.QJT32.94.J6", "2H"),
        ("sayc", "1C 1S P 1NT P", "Q9832.A754.AK32.", "2H"),
        ("sayc", "1C P 1D P 2C P", ".AJ94.AQJ963.A64", "2H"),
        ("acol", "1D X XX 1H", "AQ7.AKT.J65432.8", "P"),
        ("acol", "1S 3D P", "A962.KJ95.76.872", "3NT"),
        ("sayc", "1NT P 2C 2D", "AQT62.T52.AQ4.K8", "2S"),
        ("sayc", "1H 2S 3S 4S", ".A9543.AJ652.J65", "5H"),
        ("sayc", "1C 1H 1S P", "QJ9.T63.AK9.K953", "2S"),
        ("acol", "1H 2C P", "972.K942.K3.A983", "3C"),
        ("acol", "1D 1S 2D P P", "QJ973.KQT8.A2.K5", "2H"),
        ("sayc", "4S X P", ".8543.A632.J9854", "5C"),
        ("acol", "1H 2D 2H P P", "A5.AT.QT9872.762", "P"),
        ("sayc", "2D P", "AKQ863.AJ5..8753", "2S"),
        ("acol", "1D P 1S P 3C P", "AQ75.K5.K873.654", "3D"),
        ("sayc", "1S P 1NT P 3C P", "9.6532.KQ.JT8653", "4C"),
        ("acol", "1C 1H", "Q52.AQT4.K9.9875", "2NT"),
        ("acol", "1D P 1S 2H 3C P", "AJ92.T5.JT53.T52", "3D"),
        ("sayc", "2H", "QJ62.K.K974.KT86", "X"),
        ("acol", "1H 2D X P 3D P", "T6432.5.KQ43.K82", "3NT"),
        ("acol", "1D P P 1S", "K873.KJ.AKJ97.A3", "1NT"),
        ("sayc", "2D X P 3S P", "K2.AKQJ4.Q2.A974", "4H"),
        ("sayc", "P", "AKQT9752.2.42.J3", "4S"),
        ("sayc", "1C P 1D", "AKJ76.98754.7.98", "1S"),
        ("sayc", "1D 3H", "Q873.Q.KQT7.KT53", "X"),
        ("sayc", "2S 3H 3S", "KQ2.3.AJT52.QT86", "3NT"),
        ("acol", "1C P 1D 1S", "A7.9532.Q6.AQJ73", "P"),
        ("acol", "1D P P 1H", "K2.AT3.AKQ98753.", "3NT"),
        ("acol", "1D 1H 1S 3H", "A743.K.J832.AT42", "3S"),
        ("acol", "1H 2D P P", "A.KQ972.K5.KQJ42", "3C"),
        ("sayc", "1D", "AQ2.AK54.865.QT2", "X"),
        ("acol", "1S P P", "2.AJ97.T9852.AJ3", "X"),
        ("sayc", "1D 1S P P 2C", "KQJ972.KT632.A9.", "2H"),
        ("acol", "1H P P X 2H P P", "J764..KQ82.AKQJ8", "X"),
        ("acol", "1H 1S 2H", "J65.AQ9.A863.KT9", "3H"),
        ("sayc", "1S 2C 2S P", "AKQ642.A65.Q2.Q3", "4S"),
        ("sayc", "1D 1S X 3S", ".J852.AQJ65.AK54", "4H"),
        ("sayc", "P", "AKQJ2.4.KT6543.J", "1S"),
        ("acol", "1D P 3D", "KJT874.AK952..T6", "3S"),
        ("acol", "1NT P 2C P 2S P", "J.AQT6.AQ97.AKT2", "6NT"),
        ("acol", "P", "K986542.4..KQJT3", "3S"),
        ("acol", "1D P 2C", "AT975.KQT763.96.", "2H"),
        ("acol", "1S 2C X P", "AK9852.85.AJ95.3", "2S"),
        ("acol", "1D 1H", "43.A95.T8743.KT8", "2D"),
        ("sayc", "1S P 2S P", "AJ8543.A2.98.AKJ", "4S"),
        ("sayc", "2S", "642.AQJ.AKQ.9864", "X"),
        ("sayc", "1D P P X", "KQ5.A94.KQ86.KQ4", "1NT"),
        ("sayc", "1NT P 2D P 2H P 3H P", "KJ4.A63.AK65.972", "P"),
        ("sayc", "1S 2H 3D P 3S", "K8.AQT643.8.AQJ7", "P"),
        ("acol", "1H 1S 2H", "AQT4.65.KQ93.543", "3H"),
        ("acol", "1H P 2H P P 3C", "KJ94.JT843.J8.76", "3H"),
        ("acol", "1D 1H 1S 3H", "83..AKQ963.AQT73", "4C"),
        ("acol", "1S 2C P", "872.AT93.AKQ6.95", "2S"),
        ("acol", "1NT", "KT832.KT.AKJ87.T", "2S"),
        ("sayc", "1D X P 1S P", "Q.AK62.K974.AQT4", "1NT"),
        ("sayc", "1D P 1H P 2NT P", "QJ98.K632.Q82.AQ", "4NT"),
        ("sayc", "1H P 1S P 2D P", "QJ9752.A.AT96.Q6", "3C"),
        ("sayc", "1S P 2D P", "AK7632.AK87.J.Q8", "2H"),
        ("acol", "1S 2D P 3D", "QJ72.KQ8.J5.AK97", "P"),
        ("acol", "1NT P 2S 3C", "AQJ7.Q832.J5.K98", "3S"),
        ("acol", "1NT X", "9643.5.T73.KT832", "2C"),
        ("sayc", "1H 2S X", "QJ864.97.QJ8.A74", "4S"),
        ("sayc", "3C P P X P 3S P", "AK.AJ843.AQJ62.Q", "4H"),
        ("acol", "1D P 1H 3C", "KJ84.K96.AKQ93.Q", "X"),
        ("sayc", "1C 2C P", "K85.QT86.K86.J32", "2H"),
        ("sayc", "2H 3D P", "AT9.KQ984.J63.62", "3NT"),
        ("sayc", "3D P 3H P", "J9.43.KT86542.Q9", "4D"),
        ("sayc", "1H X P", "AJ7643.QJ86.J2.7", "4S"),
        ("sayc", "1H P 2H P P 2S", "QJ9.Q97.632.A973", "P"),
        ("acol", "1D P 1S P 2C P 2S P 2NT P", "QT95432.Q85.QT5.", "3S"),
        ("sayc", "2H P 4H X P", "QJ64.4.KJT4.QJT4", "4S"),
        ("acol", "1S P 3S", ".KQJT95.AK94.JT8", "4H"),
        ("sayc", "1S P 2S P", "AQJ98763.8.KT.K2", "4S"),
        ("acol", "1H P 2C P 2D P", "KQT5.6.KT7.KJT76", "2NT"),
        ("acol", "2C P 2D P 2S P", "2.9764.T965.9753", "2NT"),
        ("sayc", "1C P 1D P 2C P 2NT P", "72.T9.A4.AQJT964", "3NT"),
        ("acol", "1S P 1NT P 2H P", "K8.9863.864.KJ85", "P"),
        ("sayc", "2NT P 3C P 3H P 3NT P", "AQT6.AQT9.KQ6.K3", "4S"),
        ("sayc", "1S X 2D P", "AKJ98654.K7..JT5", "4S"),
        ("acol", "P P 1C P 1D P", "K72.A.AKQT.AT862", "4D"),
        ("sayc", "1C 1NT P P X P P", "J9763.T8543.JT8.", "2S"),
        ("acol", "1H 3D P P 3H P", "AT853.754.J6.Q83", "P"),
        ("sayc", "P 1D 1H P 2D P 2H P P X P 3C 3H X P", "T65.75.J7.QJ8763", "4C"),
        ("sayc", "1C 2D P", "AQ5.AKQ32.87.J74", "2H"),
        ("acol", "1C P 1D 1H", "AQ42.652.7.KQJ62", "1S"),
        ("acol", "1NT P 2C P 2D P", "AKQT.Q72.AT9543.", "3D"),
        ("acol", "3S P P", "K.AJT65.AK852.J5", "4H"),
        ("acol", "1D 3H", "AKQJT.A84.AJ.765", "3S"),
        ("acol", "2S X 4S P P", ".KJT4.AKJ93.A754", "X"),
        ("sayc", "1H 1S", "A2.9.AKJT3.K8762", "2D"),
        ("sayc", "2S 2NT 3S", "6.J95.K9.A965432", "3NT"),
        ("sayc", "P 1C P P 1D X", "J64.A32.Q8653.92", "2D"),
        ("sayc", "P P 1C P 3C P", "K973.A9.AQ8.AQ72", "3NT"),
        ("sayc", "1C 1S X P", "J72.J74.A65.AQT9", "2C"),
        ("sayc", "1D 3C", "AT7542.AQ964.6.3", "X"),
        ("sayc", "1S 3H", "75.J4.AQT43.AT76", "X"),
        ("acol", "1C 1D P", "QT54.AKT5.A43.73", "3D"),
        ("sayc", "1C 1D 1H P 1S P", "6.AKQJ.742.QT872", "3C"),
        ("sayc", "1D X P 1S 2D P P", "JT965.KJ7..Q6532", "3C"),
        ("sayc", "1C 1H X P 2NT P", "9843.9874.KQJ.J9", "3NT"),
        ("sayc", "1C X P 1S P", "AJ6.AK53.KQ7.A73", "2NT"),
        ("sayc", "1NT P P X P P", "8762.Q9.JT764.T2", "2D"),
        ("sayc", "1S 1NT X", "972.K7543.6.T763", "2H"),
        ("sayc", "1S 1NT X 2H P", "K86.AT.AKQT7.542", "P"),
        ("sayc", "1D X P 1NT P", "AQ9542.AK.AT3.63", "3S"),
        ("sayc", "1D P 1S P 1NT P", "KQ86543.T8.J74.A", "4S"),
        ("acol", "3D 3S P", "QJ43.T63.53.KQ83", "4S"),
        ("sayc", "1S P 2H P 3C P", "QJ.AKT83.Q95.AT8", "6NT"),
        ("sayc", "2NT P", "J4.QT3.KQJ3.Q986", "4NT"),
        ("sayc", "P 1C 1D 3C P", "AJ85.K987.92.KQ2", "P"),
        ("sayc", "1D 1H 2C 2H 3D 3H P P", "Q972.4.AKJ864.K3", "P"),
        ("acol", "1H P 2D P 2H P 3C P", "63.KQJ532.A.8654", "3H"),
        ("acol", "1D 1S 2C 2S", "KJ.Q964.AJ987.Q3", "P"),
        ("acol", "1NT X 2H", "KQ762.T2.853.KJT", "2S"),
        ("sayc", "1D 2C P", "J92.AQJ9872.864.", "2H"),
        ("sayc", "1C P 1D 1S P", "A95.53.J976.AQ42", "2S"),
        ("sayc", "1D 3S P P", ".KT92.AQT95.AT97", "X"),
        ("sayc", "2H X P 2S P", ".KT93.AKJ96.AK72", "3D"),
        ("sayc", "2H X P 3S P", "KQ7.7.AJ73.AKJT8", "4S"),
        ("sayc", "1D P 1H 3S P P", "K.AQ987.J53.KT76", "X"),
        ("acol", "1H 1S", "97.KT9732.954.T2", "4H"),
        ("acol", "1S P P", "T42.AK8.AJ5.JT98", "X"),
        ("sayc", "1C 1D P", "Q93.K8.AJ62.Q854", "3D"),
        ("acol", "1NT P", "4.AK9742.AQ863.5", "3H"),
        ("acol", "1NT P 3H P 4H P", "4.AK9742.AQ863.5", "6H"),
        ("acol", "1NT P 3H P 4H P", "K.AJ9742.A8763.5", "P"),
        ("acol", "1NT P 3H P 3NT P", "K.AJ9742.A8763.5", "4H"),
        ("sayc", "1D P 1S P 1NT P 3D P", "K64.AK2.AT64.T32", "3S"),
        ("sayc", "1D P 1S P 1NT P 3D P 3S P", "AQ952.J5.K532.Q8", "4S"),
        ("sayc", "1D P 1S P 1NT P 3D P 3S P", "AQ95.J52.KQ532.8", "3NT"),
        ("sayc", "1NT P 2H P 2S P 4H P", "AKJT4.Q9.Q54.KT5", "4S"),
        ("sayc", "1NT P 2H P 2S P 4H P", "AK4.QJT9.Q54.KT5", "P"),
        ("sayc", "1D P P X P", "J9.KT86.AK62.J87", "2H"),
        ("sayc", "2D X P", "5.QT82.KQ94.J983", "2H"),
        ("sayc", "3D X P 4C P", "AKJ42.5..AKQ9752", "5C"),
        ("acol", "1D 2C X P", "72.Q632.AKQT7.AK", "3C"),
        ("acol", "1H P 1S P 2S P", "J964.AK.AK83.QT2", "4S"),
        ("acol", "1H P 1S P 2S P", "KJ64.AK.AK83.QT2", "4NT"),
        ("sayc", "1D 1S", "92.KQ53.862.K832", "X"),
        ("sayc", "1D P 1S P 2S P", "AKJ843.A2.K6.743", "4S"),
        ("sayc", "1H P 2H P", "A2.AKJ8432.AQ6.7", "4H"),
        ("sayc", "1S 2NT P", "843.843.Q64.K742", "3C"),
        ("sayc", "1S 2NT P", "843.843.Q642.K74", "3D"),
        ("sayc", "2S", "4.KJ83.AQJ63.K74", "X"),
        ("acol", "2S", "843.K8.AQJ63.KJ4", "3D"),
        ("sayc", "1H P P 1S P", "K3.Q842.AJ63.K74", "2NT"),
        ("acol", "1H P P 1S P", "K83.Q84.AJ63.K74", "3S"),
        ("sayc", "1H P P 1S P", "K3.8432.AQ6.KJ74", "2H"),
        ("sayc", "1H P P 2C P", "KQ83.842.AJ6.K74", "3C"),
        ("sayc", "1H", "KQ92.5.AJ62.K832", "X"),
        ("sayc", "1H X P", "9832.853.962.832", "1S"),
        ("sayc", "1S P 3S P 4NT P", "KQ92.A53.962.Q32", "5D"),
        ("sayc", "1NT P 4NT P", "KQ4.AJ3.KJ62.J98", "P"),
        ("sayc", "1NT P 4NT P", "KQ4.AJ3.KJ62.K98", "6NT"),
        ("sayc", "1H 1NT X P", "K42.AQ932.KJ6.Q8", "P"),
        ("sayc", "2NT P", "KQ4.QJ3.K962.J98", "4NT"),
        ("acol", "1H P 1S P", "Q5.AKT976.KJ854.", "2D"),
        ("acol", "1NT P 2C P 2H P", "KQ42.J53.K62.Q98", "2NT"),
        (TRANSFERS, "1NT P 2C P 2H P", "KQ42.J5.K632.Q98", "2NT"),
        ("sayc", "1NT P 2C P 2H P", "KQ42.J53.Q62.987", "2NT"),
        ("acol", "1NT 2C", "J643.AJ5.AT976.3", "2D"),
        ("acol", "1S 2C P", "43.AK842.J6.AJ86", "2H"),
        ("acol", "1S 2C P", "43.AK42.J62.AJ86", "3C"),
        ("acol", "1C P P X P", "QJ85.83.Q54.KT82", "1S"),
        ("sayc", "1C 1D 1S", "97.AJT87543.QT.4", "4H"),
        ("sayc", "1H P 2H", "KQJT9862.85.T8.5", "4S"),
        ("sayc", "1S P 1NT P", "AKT732.AK865.K.2", "2H"),
        ("sayc", "1C P 1H", "A986532..KT432.8", "3S"),
        ("sayc", "1S P 2C P 2D P", "Q5.J43.853.AKQ42", "2S"),
        ("sayc", "1C 1S P P X P", "T7543.62.652.K62", "2C"),
        ("acol", "1D X", "J7.7642.3.KJ9863", "2C"),
        ("sayc", "1H 1S P", "AT.864.KQ92.AQ97", "2C"),
        ("sayc", "2D", ".AKQJT972.A2.K54", "4H"),
        ("sayc", "2H X P 3C P", "A42.KQ2.AK62.AJ8", "3NT"),
        ("sayc", "1C 1D P", "K6543.K8432.8.T6", "1S"),
        ("sayc", "1S P 1NT P 2D P", "2.A865.86.AJT972", "3C"),
        ("sayc", "1C 2S P P X P", "QJT.J94.765.QJT7", "3C"),
        ("sayc", "1D P 1H", "K76.Q642.9.AKJ94", "P"),
        ("sayc", "1C P 1D P 1H P", "QT75.7632.AJT2.2", "2H"),
        ("sayc", "1C 1D X", "852.A963.A9753.Q", "3D"),
        ("acol", "1S P P X P", "A63.8764.A3.AK92", "2S"),
        ("acol", "1NT P", "K2.Q5.K7.QJ87654", "2NT"),
        ("sayc", "1S P 2C P 2D P", "95.KT43.872.AKJ8", "2NT"),
        ("sayc", "P P P", "3.J864.AQ5.KJT86", "P"),
        ("acol", "P P P", "3.J864.AQ5.KJT86", "P"),
        ("acol", "2D 2NT P", "QJT853.85.853.J3", "4S"),
        ("acol", "P P 1S 2H", "J65.AJ3.A9653.72", "2S"),
        ("acol", "1NT P", "AQ9754.K972.JT9.", "4S"),
        ("acol", "1H P 1S P 1NT P", "QT73.T5.KQ96.Q63", "2NT"),
        ("acol", "1D P 1S P 1NT P", "AJ432.KJ5.65.A52", "3C"),
        ("sayc", "1C 1S X", "4.96532.K8.A9854", "P"),
        ("sayc", "1NT 2D P", "K72.K7643..J9843", "2H"),
        ("sayc", "1NT", "QT865.JT.AK876.2", "P"),
        ("sayc", "2S P P 3H P", "753.AQ97.AT42.72", "4H"),
        ("sayc", "1S P 1NT P 2H P", "864.JT42.KJ9.A42", "3H"),
        ("sayc", "1H P 1S P 1NT P 3C P 4S P", "AKJ97.J.AT6.KQ97", "4NT"),
        ("sayc", "2S P", "7.AQT2.AKT5.AJT2", "2NT"),
        ("acol", "1H P 2D P", "A953.AKQT654.J.5", "3H"),
        ("sayc", "1D 1S 2H 2S", "AK.6.QT87642.JT7", "3D"),
        ("sayc", "1C P 1H P 2C P 2NT P", "K65.2.Q72.AKJT54", "3NT"),
        ("sayc", "1S X P 2S P 3H P", "JT2.A2.T843.AQJ5", "4C"),
        ("sayc", "1S X 3S P", "KQJ953.AQ3.A76.T", "4S"),
        ("sayc", "1S 1NT P 2NT", "AJT853.Q.AT4.Q64", "P"),
        ("sayc", "2C P 2D P 2NT P", "87.J42.AJT8.QT87", "3NT"),
        ("sayc", "1S P 2S P", "AKQ42.AK3.KJ2.98", "4S"),
        # A pre-empt and a sign-off have said it all.
        ("sayc", "3C 3D 4C 4D", "974.A2.5.KQT7432", "P"),
        ("sayc", "2S 3D 4S 5D P P", "KT76.A753.9.AJT6", "P"),
        ("acol", "1NT P 2D 2S", "KJT.J3.Q742.AQ73", "P"),
        ("sayc", "1D P 1S P 2D P", "AK954.4.6.987643", "P"),
        ("acol", "1H P 1S P 2C P 2H P", "K3.QT973.8.AK943", "P"),
        ("acol", "1D P 1S P 2C P", "AJT83.Q943.92.T8", "2D"),
        # A major is found.
        ("acol", "1D P 1S P 2C P", "KJ9763.AQ7.6.J98", "3S"),
        ("acol", "1S P 2C P 2NT P", "KT7.KT94.Q3.KQ43", "3S"),
        ("acol", "1NT P 2NT P", "QJ2.K942.KT3.A76", "3NT"),
        ("acol", "1NT P", "KJT976.KJ6.K4.T5", "4S"),
        ("sayc", "1NT P 2C P 2H P 3NT P", "KJT2.K752.KJ9.AJ", "4S"),
        ("sayc", "2H X P 3C P", "AKJ954.A5.84.KQJ", "3S"),
        ("acol", "1NT P", "K3.AK942.76.J985", "2C"),
        ("acol", "2NT P", "QJT42.QJT3.97.84", "3C"),
        ("acol", "1D P 1S P 2D P 3C P", "Q84.A86.AJT862.K", "3S"),
        # A slam needs the values and the aces.
        ("acol", "1D P 3D P 5D P", "Q8.J98.AJ75.A643", "P"),
        ("acol", "1S P 2H P 2S P 4S P", "QJT986.AQ.AT.Q86", "P"),
        ("sayc", "2C P 2D P 2S P", "Q73.T8432.Q862.J", "4S"),
        ("sayc", "1S P 2D P 2H P 3NT P", "AK965.KQ75.8.KQ2", "4NT"),
        ("acol", "1H X P 2S P 3S P", "Q98742.AJT9..A62", "4S"),
        ("sayc", "1H P 2H P 4H P", "A987.T984.K9.Q62", "P"),
        ("sayc", "1H 2D", "AK4.9742.AQ4.KJT", "3D"),
        ("sayc", "1NT P 2C P 2S P", "Q42.QT94.KQ98.AK", "4NT"),
        # A strong hand acts, and a weak one does not pose as strong.
        ("sayc", "1S P P 1NT", "KQJT2.AK98.AK97.", "X"),
        ("sayc", "1C P P X P 1H P", "QJ98.K87.T964.A2", "P"),
        ("sayc", "2H P 2NT 3D P P", "KQ9.KQJ532.Q.A52", "4H"),
        ("sayc", "P P 1H P 1S P 2C P", "Q974.62.AK93.Q64", "2NT"),
        ("acol", "1C P 1D 1H P P", "J95.654.AK95.AT6", "X"),
        ("acol", "1NT P 2H", "KQ86.K2.AK96.AK8", "X"),
    ],
)
def test_textbook_calls(system, calls, hand, call):
    assert read(calls, system).advise(cards(hand)).move == call


def test_a_hint_gives_the_hands_own_facts():
    assert read("").advise(cards("KQ4.AJ3.KJ62.Q98")).why == "16 points and balanced: open 1NT."


@pytest.mark.parametrize(
    ("calls", "said"),
    [
        ("1NT", "1NT: 15–17 points and a balanced hand."),
        ("1NT P 2D", "2♦: a transfer. Five or more hearts; forcing."),
        ("1NT P 2C", "2♣: Stayman, asking for a four-card major"),
        ("P", "Pass: no opening bid. At most 11 points."),
        ("1NT P 7C", "7♣: the system gives this call no meaning here."),
    ],
)
def test_meanings(calls, said):
    assert str(read(calls).meanings[-1].said).startswith(said)


@pytest.mark.parametrize(
    ("calls", "shows"),
    [
        ("2H", "5–11 points and six hearts with two or more honours"),
        ("P P 1H", "five or more hearts and 12–21 points (sometimes as few as 10)"),
        ("1H P 1S P 2D", "10–18 points and four or more diamonds"),
        ("1NT P 2C", "8 or more points and a four-card major (or certain hands with at most one club)"),
        ("1S X", "support for the unbid suits (or another shape, with 15 or more points)"),
    ],
)
def test_a_meaning_is_brief(calls, shows):
    assert str(read(calls).meanings[-1].shows).endswith(shows)


def test_a_rare_shape_does_not_hide_the_usual_length():
    assert "five or more diamonds" in str(read("1D P 2C P 2D", "acol").meanings[-1].shows)


def test_a_raise_is_told_in_the_points_that_it_counts():
    assert str(read("1S P 3S", "acol").shown(2).said).startswith("10–12 points counting shortness")
    assert str(read("1S P 4S", "acol").shown(2).said).startswith("13 or more points counting shortness")
    assert "shortness" not in str(read("1S P 2D 3C").shown(3).said)


@pytest.mark.parametrize(
    ("calls", "hand", "why"),
    [
        ("1S", "32.KQ853.Q62.J84", "8 points: pass. 2♥ would show"),
        ("1H", "Q83.842.KJ63.Q74", "8 points: pass. 2♦ would show"),
        ("", "Q83.842.KJ63.Q74", "8 points: pass. 1♦ would show"),
        ("1H", "KQ6.Q853.42.AQT9", "13 points: pass. No bid or double"),
    ],
)
def test_a_hint_to_pass_says_what_the_hand_lacks(calls, hand, why):
    assert read(calls).advise(cards(hand)).why.startswith(why)


@pytest.mark.parametrize(
    ("calls", "why"),
    [
        ("1S X", "East's double asks for a bid, but West leaves it in, for penalties."),
        ("4S", "North's 4♠ is meant to take away the opponents' bidding room"),
        ("2S P 4S", "South bids 4♠ either to make it or to keep the opponents out."),
        ("1C 1S X 3S", "West's 3♠ is meant to take away"),
        ("1H 1S 2H 2S 3H", "North's 3♥ only competes for the part-score"),
        ("3C 3NT", "East bids game with no word from West"),
        ("1C", "With at most 5 points, South cannot count on the usual 25 between them"),
        ("1S P 2S P 3D P 4S", "North invites, and South goes on to 4♠."),
        ("1S P 2S P 3D P 3S", "North invites, and South declines with 3♠."),
        ("1D P 1S P 2S P 4C P 4S", "After a look at a slam, they settle for 4♠."),
        ("1D 1S P 3S X P 4H", "North's double asks for a suit, and 4♥ is the lowest bid that South"),
        ("3D X P 4H", "On that, West judges the two hands worth a game."),
        ("1S 2C 3C P 4S", "South insists on game, and North chooses 4♠."),
        ("1NT P 4NT P 6NT", "South invites, and North goes on to 6NT."),
        ("1D P 1S P 2NT P 6S", "On that, South judges the two hands worth a slam."),
    ],
)
def test_the_story_says_why_the_auction_stopped(calls, why):
    reading = read(f"{calls} P P P")
    declarer = declarer_of(reading.calls, 0)
    assert str(list(what_was_learned(reading, reading.position.contract, declarer))[-1]).startswith(why)


@pytest.mark.parametrize(
    ("calls", "words"),
    [
        ("1H P 2H P 4H", "20 or more points counting shortness (sometimes as few as 15)"),
        ("1NT P 2C P 2H P 3H", "8–9 points (sometimes as few as 6)"),
        ("1S P 2S", "12–14 points (sometimes as few as 10)"),
        ("1NT P 3NT", "15–17 points and"),
    ],
)
def test_the_story_gives_the_usual_strength_first(calls, words):
    reading = read(f"{calls} P P P")
    assert words in str(next(what_was_learned(reading, reading.position.contract, 0)))


@pytest.mark.parametrize(
    ("system", "calls", "words", "not_these"),
    [
        ("sayc", "2S X", "at most two spades and support for the unbid suits", "as few as"),
        ("sayc", "1C P 1D 1S 1NT", "12–14 points", "18"),
        ("sayc", "1C P 1D P 1H P 2S", "12 or more points; forcing to game", "stopper"),
        ("sayc", "1D 2D P 2S", "chooses a suit that partner has shown", "back"),
        ("sayc", "1H P P 2D X P 2S", "an answer to the double", "fit"),
        ("sayc", "1C 1NT P 2H 3C P 3H", "hearts", "no clubs"),
        ("sayc", "2H 2S P 4S", "bids game", "obstruct"),
        ("acol", "1H 2C 2H P 4H", "(or fewer points, with extra length)", "15"),
        ("acol", "1D P 1S P 2C P 2H P 3D", "rebids the first suit", "hree or more"),
        ("sayc", "1D P 1H 1S 2C 2S", "three or more spades", "14"),
        ("sayc", "P P 1S P 2H", "a new suit", "forcing"),
        ("sayc", "P 1S P 2H", "forcing", "game"),
        ("acol", "1D P 2C P 2D P 2H P 3D", "diamonds", " 10 points"),
        ("sayc", "1C 1H X P 2C", "clubs", "extra length"),
        ("sayc", "1C P 1H 1S 2D", "a reverse. 16 or more points", "11"),
        ("sayc", "2S P 3H P 3S P 4NT", "Blackwood", "more aces"),
        ("sayc", "2S 3C P 3NT", "a stopper in spades", "one or more"),
        ("sayc", "1NT P 2D P 3H", "17 points", "17 or more"),
        ("acol", "3S X P 3NT", "8–17 points and a stopper in spades", "either"),
        ("acol", "1S P 2C P 2H", "10–20 points", "21"),
        ("acol", "1NT P P", "At most 11 points", "12"),
        ("acol", "2C P 2D P 2NT P 3C", "Stayman", "1 or more"),
        ("acol", "1D P 1S P 2NT P 3NT", "(or 6 points and a long suit)", "clubs"),
    ],
)
def test_a_meaning_is_what_a_teacher_would_say(system, calls, words, not_these):
    said = str(read(calls, system).meanings[-1].said)
    assert words in said and not_these not in said


def test_a_suit_that_no_call_promised_is_not_said_to_be_shown():
    assert "clubs" not in str(read("1H P 1S P 2D P 2H P 2NT P 3NT").shown(2).said)


def test_a_hand_is_called_balanced_only_if_a_call_promised_it():
    assert "balanced" in str(read("1NT", "acol").shown(0).said)
    assert "balanced" not in str(read("1D P 1NT", "acol").shown(2).said)


def test_a_pass_of_a_takeout_double_is_named_for_penalties():
    assert "for penalties" in str(read("1S X P P").meanings[-1].said)


def test_a_minimum_answer_to_a_double_is_told_as_weak():
    assert "At most 8 points" in str(read("1D X P 1H").meanings[-1].said)


@pytest.mark.parametrize("system", KNOWN)
@pytest.mark.parametrize("opening", ["1C", "1D", "1H", "1S"])
def test_a_pass_of_an_opening_bid_shows_a_weak_hand(system, opening):
    assert read(f"{opening} P P", system).shown(2).points == (0, 5)


@pytest.mark.parametrize("calls", ["1D X", "1S P P X"])
def test_a_takeout_double_is_told_by_its_usual_shape(calls):
    assert "support for the unbid suits (or " in str(read(calls).meanings[-1].said)


def test_the_lowest_answer_to_a_double_claims_no_game():
    assert "an answer to the double" in str(read("1D 1S P 3S X P 4H").meanings[-1].said)


@pytest.mark.parametrize("system", KNOWN)
def test_an_acceptance_shows_more_than_a_minimum(system):
    assert "6–9" not in str(read("1S P 1NT P 2NT P 3NT", system).meanings[-1].said)


def test_game_in_answer_to_an_invitation_is_no_obstruction():
    assert "accepts the invitation" in str(read("1C 2H P 4H", "acol").meanings[-1].said)


def test_a_hint_gives_no_length_that_is_beside_the_point():
    why = read("1H P 1S P 1NT P", "acol").advise(cards("QT73.T5.KQ96.Q63")).why
    assert why.startswith("9 points: bid 2NT")


def test_a_call_denies_the_rows_that_outrank_it():
    opener = read("1C").shown(0)
    assert opener.fits(cards("KQ42.AJ3.K62.987"))
    assert not opener.fits(cards("KQ42.AJ3.K62.K87"))
    assert not opener.fits(cards("KQ432.AJ3.K6.987"))


def test_an_artificial_bid_shows_no_length_in_its_suit():
    responder = read("1NT P 2D").shown(2)
    assert [least for least, _ in responder.lengths] == [0, 5, 0, 0]
    assert responder.suits == ()


def test_an_opponents_bid_lifts_a_force_for_one_round_but_not_to_game():
    minimum = cards("KQ432.AJ3.Q62.98")
    assert read("1S P 2C P").advise(minimum).move != "P"
    assert read("1S P 2C 3H").advise(minimum).move == "P"
    assert read("1S P 2NT 3H").advise(minimum).move != "P"


def test_a_remark_compares_the_call_with_the_hand():
    assert str(read("1NT").remark(0, cards("K42.A93.KQJ2.987"))) == (
        "1NT shows 15–17 points, and North has 13 points. This system would bid 1♦."
    )


def test_a_call_that_fits_a_lower_row_gets_no_remark():
    assert read("1D").remark(0, cards("KQ4.AJ3.KJ62.Q98")) is None


def test_a_pass_with_an_opening_hand_gets_a_remark():
    assert str(read("P").remark(0, cards("KQ4.AJ3.KJ62.Q98"))).endswith("This system would bid 1NT.")


@pytest.mark.parametrize(
    ("calls", "hand", "remark"),
    [
        ("1S P", "AQ9.AKQ6.KT7.A65", "With 22 points, this system would double (a takeout double)."),
        ("1S", "AKJ52.3.AKJ852.4", "1♠ shows no longer suit to bid, and North has six diamonds."),
        ("2C P 3NT", "K73.A96.J.KJ7654", "With 12 points"),
    ],
)
def test_a_remark_gives_a_reason(calls, hand, remark):
    assert str(read(calls).remark(len(calls.split()) - 1, cards(hand))).startswith(remark)


def test_a_side_with_no_system_has_no_meanings():
    reading = read_auction(["1NT", "2S"], 0, 0, (load_system("sayc"), None))
    assert [each is None for each in reading.meanings] == [False, True]
    assert reading.shown(1).said is None


@pytest.mark.parametrize("names", [("sayc", "sayc"), ("acol", "acol"), (TRANSFERS, "sayc")])
def test_the_robots_keep_their_promises(names):
    systems, random = tuple(map(load_system, names)), Random(1)
    for hands, dealer, vul in boards(60, seed=2):
        reading = bid(hands, dealer, vul, systems)
        assert list(broken_promises(reading, hands, random)) == [], reading.calls
        assert list(doubtful_calls(reading, hands)) == [], reading.calls


@pytest.mark.parametrize("name", KNOWN)
def test_a_robot_can_follow_any_calls_with_any_hand(name):
    systems, random = (load_system(name),) * 2, Random(3)
    for hands, dealer, vul in boards(50, seed=4):
        reading = read_auction((), dealer, vul, systems)
        while not (auction := reading.position.auction).over:
            hand = hands[reading.position.seat]
            advice = reading.advise(hand)
            assert advice.why and not auction.why_not(advice.move)
            call = advice.move if random.random() < 0.6 else random.choice(auction.legal()[:9])
            reading = read_auction((*reading.calls, call), dealer, vul, systems)
            remark = reading.remark(len(reading.calls) - 1, hand)
            assert "error" not in f"{reading.meanings[-1].said} {remark}"
            assert remark is None or call != advice.move


@pytest.mark.parametrize("name", KNOWN)
def test_every_row_has_words_for_a_page(name):
    rows = [row for section in sections(load_system(name)) for row in section.rows]
    assert len(rows) == len(load_system(name).rows)
    assert all("None" not in " ".join(str(each) for each in row if each) for row in rows)
    assert {"open-1nt", "stayman", "raise-partner", "overcall"} <= {row.id for row in rows}
    stayman = next(row for row in rows if row.id == "stayman")
    assert {"sayc": "8 or more points", "acol": "11 or more points"}[name] in str(stayman.shows)
