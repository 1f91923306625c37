"""The files of dealing machines. They hold only cards: a board's number gives dealer and vulnerability."""
