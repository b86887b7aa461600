"""What BORCHECK says now and then, and when each remark fits."""

from micropython import const

from .commentator import DRAW_OFFER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .moment import Moment

_EDGE = const(40)  # Scores are hundredths of a man.
_AHEAD = const(90)
_FAR_AHEAD = const(300)
_SWING = const(70)


def fitting(moment: "Moment") -> list[str]:
    if moment.from_book:
        return ["BOOK MOVE"] + ([] if moment.number > 3 else ["I LOVE THIS GAME", "ARE YOU RATED?"])
    remarks = _on_events(moment)
    return remarks if moment.score is None else remarks + _on_the_score(moment, moment.score)


def _on_events(moment: "Moment") -> list[str]:
    remarks = []
    if moment.expected:
        remarks += ["I EXPECTED THAT", "BUT OF COURSE"]
    if moment.left_book:
        remarks += ["MOST UNUSUAL", "BUT IS IT SOUND?"]
    if moment.halted:
        remarks.append("GIVE ME MORE TIME")
    if moment.repeated:
        remarks += ["MORE OF THE SAME", "THAT MOVE WORKED BEFORE"]
    if moment.took > 1:
        remarks += ["READY FOR THIS?", "SO MUCH FOR THAT"]
    if moment.you_took > 1:
        remarks += ["MATERIALIST", "AAIGH"]
    if moment.you_took and moment.took:
        remarks.append("OVERAGGRESSIVE?")
    if moment.took and not moment.you_took:
        remarks.append("IS THIS A TRAP?")
    if moment.crowned:
        remarks.append("AT LAST")
    if moment.you_crowned:
        remarks.append("A NICE TOUCH")
    if 0 < moment.your_moves <= 2:
        remarks += ["DON'T RUN OUT OF MOVES", "ALL PLAYED OUT?"]
    if moment.your_seconds < 3:
        remarks.append("MY TURN AGAIN?")
    if moment.your_seconds > 120:
        remarks += ["OH, YOU ARE STILL THERE", "HOW CAN WE PLAY WITH ALL THIS TALKING?"]
    return remarks


def _on_the_score(moment: "Moment", score: int) -> list[str]:
    remarks = []
    if moment.swing >= _SWING and score > 0:
        remarks += ["TSK, TSK", "WHY DID YOU DO THAT?", "TOO BAD", "ELEMENTARY", "SUITING MY PLAN"]
    elif moment.swing <= -_SWING and score < 0:
        remarks += ["WHOOOPS", "I MISSED THAT", "GOOD MOVE", "DAZZLING", "WHERE DID I GO WRONG?"]
    elif moment.swing <= -_EDGE // 2:
        remarks += ["GOOD BUT NOT GREAT", "VERY INTERESTING"]
    if score >= _FAR_AHEAD:
        remarks += ["NOW THE OUTCOME IS OBVIOUS", "NOW THE DEFENSE CRUMBLES", "MAYBE CHESS IS YOUR GAME"]
    elif score >= _AHEAD:
        remarks += ["DON'T GET NERVOUS", "IS THAT ALL?", "HAVE YOU PLAYED DRAUGHTS BEFORE?"]
    elif score >= _EDGE:
        remarks.append("THE PRESSURE BUILDS")
    elif score <= -_FAR_AHEAD:
        remarks += ["I NEED HELP", "SADIST", "ARE YOU ANOTHER COMPUTER?", "WHAT CAN I SAY?", "SPOT ME A KING"]
    elif score <= -_AHEAD:
        remarks += ["THERE IS ALWAYS HOPE", "USUALLY I PLAY BETTER", "YOU HAVE BEEN PRACTISING"]
    elif score > -_EDGE and moment.pieces <= 8:
        remarks.append(DRAW_OFFER)
    elif score > -_EDGE:
        remarks += ["SEEMS EVENLY MATCHED", "IF YOU DON'T SMOKE I WON'T"]
    if score <= -_AHEAD and moment.level < 6:
        remarks.append("TRY ME AT LEVEL SIX")
    return remarks
