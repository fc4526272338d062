"""When to stop waiting for more evidence. The waits are counted from the last die's landing."""

from collections.abc import Sequence

from companion.vision.watcher.evidence import Evidence, State, Track
from companion.vision.watcher.throws import SURE
from companion.vision.watcher.weighing.explanations import Belief

FOR_A_SURE_READING_SECONDS = 0.19
FOR_ROLLING_TO_END_SECONDS = 0.3
FOR_AN_ARM_TO_LEAVE_SECONDS = 0.8
FOR_MORE_DICE_SECONDS = 2.0
FEWEST_READINGS = 4  # A slow processor would have time for only the first, blurred frames.
WORTH_A_WAIT = 0.01  # The belief that an arm has more dice to uncover.


def is_due(
    beliefs: Sequence[Belief], new: Sequence[Track], evidence: Evidence, age: float, is_counted: bool
) -> bool:
    """Whether it is time for a verdict. `is_counted` says that the game knows how many dice to expect."""
    chance, best = beliefs[0]
    if evidence.is_rolling and age < FOR_ROLLING_TO_END_SECONDS:
        return False
    if age > FOR_MORE_DICE_SECONDS:
        return evidence.state is not State.ROLLING or best.is_whole
    has_shown_all = evidence.is_calm or age > FOR_AN_ARM_TO_LEAVE_SECONDS
    is_plain = chance >= SURE and len(best.thrown) >= max(1, best.count)
    if is_plain and best.is_whole and all(each.is_sure for each in best.thrown):
        may_grow = any(each.best.count > best.count and each.chance > WORTH_A_WAIT for each in beliefs)
        return has_shown_all or (is_counted and not may_grow)
    has_had_time = age > FOR_A_SURE_READING_SECONDS
    are_read = all(each.is_sure or (has_had_time and each.readings >= FEWEST_READINGS) for each in new)
    return are_read and len(best.thrown) >= best.count and (evidence.is_calm or (is_plain and has_shown_all))
