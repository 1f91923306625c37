"""USEBIO: an event's boards, travellers and ranking, and what is done with a file that is damaged."""

import json
import random
from urllib.parse import quote

import pytest

DEAL = {"North": "A752.K843.62.QT4", "East": "6.972.JT873.A962", "South": "KQJ84.A6.KQ5.J73"}
DEAL["West"] = "T93.QJT5.A94.K85"


def tags(**values):
    return "".join(f"<{name.upper()}>{value}</{name.upper()}>" for name, value in values.items())


def line(ns, ew, tricks, score, **more):
    played = {"contract": "4S", "played_by": "S", "lead": "QH", "tricks": tricks} if tricks else {}
    return (
        tags(traveller_line=tags(ns_pair_number=ns, ew_pair_number=ew, score=score, **played | more)) + "\n"
    )


def board(number, *lines):
    return f"<BOARD>{tags(board_number=number)}\n{''.join(lines)}</BOARD>\n"


def pair(number, name="Al", **more):
    players = tags(player=tags(player_name=name)) + tags(player=tags(player_name="Bo"))
    return f"<PAIR>{tags(pair_number=number, **more)}{players}</PAIR>\n"


def event(*parts, kind="MP_PAIRS", doctype='SYSTEM "usebio.dtd"'):
    suits = ("spades", "hearts", "diamonds", "clubs")
    hands = "".join(
        tags(hand=tags(direction=seat, **dict(zip(suits, hand.split("."), strict=True))))
        for seat, hand in DEAL.items()
    )
    about = tags(event_description="Monday Pairs", date="09/03/2026")
    return (
        f'<?xml version="1.0"?>\n<!DOCTYPE USEBIO {doctype}>\n<USEBIO><EVENT EVENT_TYPE="{kind}">{about}\n'
        f"{''.join(parts)}</EVENT>\n<HANDSET>{board(1, hands)}</HANDSET></USEBIO>\n"
    )


ONE = board(1, line(1, 4, 11, 450), line(2, 5, 10, 420), line(3, 6, 9, -50))
TWO = board(2, line(1, 5, 10, 620), line(2, 6, 9, -100), line(3, 4, 0, "A6040"))
THREE = board(3, line(1, 6, 0, 0, contract="PASS", played_by="N"), line(2, 4, 10, 420), line(3, 5, 0, 170))
PAIRS = tags(participants=pair(1, "Zoë &amp; &lt;b&gt;&quot;") + pair(2, "A;B"))
EVENING = event(PAIRS, ONE, TWO, THREE)


@pytest.fixture
def score(cli):
    def run(text, status=0):
        ran = cli("score", "-", "--json", stdin=text)
        assert ran.status == status, ran.err
        return json.loads(ran.out)

    return run


def places(sheet, figure="percent"):
    return [(each["place"], each["pair"], each[figure]) for each in sheet["ranking"]]


def test_an_evening_is_ranked_from_its_lines(score):
    sheet = score(EVENING)
    assert places(sheet)[:3] == [(1, "1", 62.5), (2, "2", 54.17), (3, "3", 36.67)]
    assert [each["names"] for each in sheet["ranking"][:2]] == ['Zoë & <b>" & Bo', "A;B & Bo"]
    assert (sheet["boards"][0]["results"][0]["lead"], sheet["problems"]) == ("HQ", [])


@pytest.mark.parametrize("to", ["text", "json", "pbn"])
def test_a_converted_evening_scores_the_same_and_names_what_it_lost(cli, score, to):
    ran = cli("convert", "-", "--to", to, stdin=EVENING.replace("<DATE>", "<EMAIL>a@b</EMAIL><DATE>"))
    assert "EMAIL" in ran.err and "a@b" not in ran.out
    assert "2026.03.09" in ran.out and "A752" in ran.out
    assert score(ran.out)["ranking"] == score(EVENING)["ranking"]


@pytest.mark.parametrize(
    "kind, best", [("BUTLER_PAIRS", ("butler", 1)), ("CROSS_IMP", ("cross-imps", 6)), ("AGGREGATE", None)]
)
def test_the_kind_of_event_is_its_method(score, kind, best):
    sheet = score(event(ONE, kind=kind))
    assert next(((each["method"], each["imps"]) for each in sheet["ranking"]), None) == best


def test_a_stated_place_stands_and_its_line_is_named(score):
    stated = tags(participants=pair(1, place="2", percentage=40) + pair(2, place="1=", percentage=50))
    sheet = score(event(stated, ONE))
    assert places(sheet)[:2] == [(1, "2", 50), (2, "1", 40)]
    assert sorted((each["severity"], each["line"]) for each in sheet["problems"]) == [
        ("warning", 4),
        ("warning", 5),
    ]


def test_the_stated_number_of_winners_is_followed(score):
    assert {each["field"] for each in score(event(tags(winner_type=1), ONE))["ranking"]} == {None}


def test_sections_and_sessions_make_one_ranking(score):
    def section(name, *lines):
        return f'<SECTION SECTION_ID="{name}">{board(2, *lines)}</SECTION>'

    first = section("A", line(1, 2, 10, 620)) + section("B", line(1, 2, 9, -100))
    second = section("A", line(1, 2, 10, 620)) + section("B", line(1, 2, 10, 620))
    text = event(f'<SESSION SESSION_ID="1">{first}</SESSION><SESSION SESSION_ID="2">{second}</SESSION>')
    assert places(score(text)) == [(1, "A 1", 75), (2, "B 1", 25), (1, "B 2", 75), (2, "A 2", 25)]


def test_teams_go_by_stated_victory_points_and_a_match_listed_twice_counts_once(score):
    def match(number, home, away, ours, theirs, turned=False):
        ways = ("EW", "NS") if turned else ("NS", "EW")
        lines = line("a", "b", 10, 420, direction=ways[0]), line("c", "d", 9, -50, direction=ways[1])
        about = tags(round_number=number, team=home, opposing_team=away)
        return tags(match=about + tags(team_score=ours, opposing_team_score=theirs) + board(number, *lines))

    teams = tags(participants='<TEAM TEAM_ID="1" TEAM_NAME="Reds"/><TEAM TEAM_ID="2" TEAM_NAME=""/>')
    matches = (
        match(1, 1, 2, 15, 5),
        match(1, 2, 1, 5, 15, True),
        match(3, 2, 3, 10, 10),
        match(8, 3, 1, 20, 0),
    )
    sheet = score(event(teams, *matches, kind="TEAMS"))
    assert places(sheet, "vps") == [(1, "3", 30), (2, "Reds", 15), (2, "2", 15)]
    assert sheet["matches"][0] == {"teams": ["Reds", "2"], "imps": [10, 0], "vps": [15, 5]}


def test_a_lead_from_another_hand_warns_and_counts(score):
    sheet = score(event(ONE.replace("QH", "SA", 1)))
    [warning] = sheet["problems"]
    assert (warning["line"], "North holds" in warning["message"]) == (5, True)
    assert places(sheet)[0] == (1, "1", 100)


@pytest.mark.parametrize("bid, warnings", [("4S", 0), ("2S", 1)])
def test_recorded_play_is_a_deal_but_no_extra_table(cli, score, bid, warnings):
    hands = "SKQJ84HA6DKQ5CJ73,ST93HQJT5DA94CK85,SA752HK843D62CQT4,"
    lin = f"pn|{quote('Sue#1,Wes#2,Nan#3,Ed#4')}|md|3{quote(hands)}|mb|p|mb|p|mb|{bid}|mb|p|mb|p|mb|p|mc|11|"
    text = event(board(1, line(1, 4, 11, 450, lin_data=lin), line(2, 5, 10, 420)))
    sheet = score(text)
    assert (len(sheet["boards"][0]["results"]), places(sheet)[0]) == (2, (1, "1", 100))
    assert sum(each["rule"] == "listed" for each in sheet["problems"]) == warnings
    assert '[South "Sue"]' in cli("convert", "-", "--to", "pbn", stdin=text).out


@pytest.mark.parametrize(
    "damaged, boards",
    [
        (EVENING[: EVENING.index("620")], ["1"]),
        (EVENING.replace("620", "6<&20"), ["1", "3"]),
        (EVENING.replace("620</SCORE>", "620"), ["1", "3"]),
    ],
)
def test_damage_is_placed_and_the_other_boards_count(score, damaged, boards):
    sheet = score(damaged, status=1)
    [error] = sheet["problems"]
    assert (error["line"], "board 2" in error["message"]) == (12, True)
    assert [each["board"] for each in sheet["boards"]] == boards


def test_a_wrong_card_leaves_the_scores_standing(score):
    assert places(score(EVENING.replace("A752", "A7Z2"), status=1)) == places(score(EVENING))


@pytest.mark.parametrize(
    "text, rule",
    [
        (event(PAIRS.replace("Bo", "&e;"), ONE, doctype='[<!ENTITY e "spelt out">]'), "unsupported"),
        (event("<A>" * 100), "limit"),
        (event("<A/>" * 2_000_001), "limit"),
    ],
    ids=["entity", "nesting", "tags"],
)
def test_what_could_grow_without_bound_is_refused(score, text, rule):
    sheet = score(text, status=1)
    assert ([each["rule"] for each in sheet["problems"]], sheet["deals"]) == ([rule], [])


def test_a_file_with_no_results_says_so(score):
    assert "no boards" in score("<USEBIO><EVENT/></USEBIO>", status=1)["problems"][0]["message"]


def test_the_dtd_is_never_opened(score, tmp_path):
    (tmp_path / "a.dtd").write_text('<!ENTITY e "spelt out">')
    text = event(PAIRS.replace("Bo", "&e;"), ONE, doctype=f'SYSTEM "{tmp_path / "a.dtd"}"')
    assert score(text)["ranking"][0]["names"].endswith("&e;")


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
def test_an_accent_survives_any_usual_encoding(cli, tmp_path, encoding):
    (tmp_path / "a.xml").write_text(EVENING, encoding)
    assert "Zoë" in cli("score", tmp_path / "a.xml").out


def test_a_folder_gives_its_usebio_and_no_other_xml(cli, tmp_path):
    (tmp_path / "a.xml").write_text(EVENING)
    (tmp_path / "sitemap.xml").write_text('<?xml version="1.0"?><urlset/>')
    assert "3 deals in 1 file" in cli("validate", tmp_path).out


def test_no_damage_makes_a_crash(cli):
    chance = random.Random(1)
    for _ in range(60):
        at = chance.randrange(80, len(EVENING))
        text = (
            EVENING[:at]
            + chance.choice(["", "<", "9", "-", "</BOARD>"])
            + EVENING[at + chance.choice([0, 1, 40, 400]) :]
        )
        ran = cli("score", "-", "--json", stdin=text)
        assert "internal" not in {each["rule"] for each in json.loads(ran.out)["problems"]}, text


def test_an_individual_ranks_its_players(score):
    def seated(first, points):
        numbers = {f"{seat}_player_number": first + at for at, seat in enumerate("nsew")}
        return tags(traveller_line=tags(score=points, **numbers))

    players = tags(participants=tags(player=tags(player_number=1, player_name="Al")))
    sheet = score(event(players, board(1, seated(1, 420), seated(5, -50)), kind="INDIVIDUAL"))
    assert places(sheet, "names")[:5] == [
        (1, "1", "Al"),
        (1, "2", None),
        (1, "7", None),
        (1, "8", None),
        (5, "3", None),
    ]
