"""What `master` makes of a turn, and of a whole game that has ended. No Django.

To judge one position, call `games.review.judging.judge(view)`. Its `Judgement` has each legal
move's chance of winning the game (`chances`), what `master` does (`advice`), and for any move a
`verdict(move)` with its loss, its grade and `why`. `games.review.wording.sentence(why)` words that.
"""
