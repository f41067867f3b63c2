"""What happens to a unit that is hit: its save, and being staggered or killed."""

from msgspec.structs import replace

from tablejudge.games.bpre.model.odds import CERTAIN
from tablejudge.games.bpre.model.state import Dice, Small, side_of
from tablejudge.games.bpre.rules.step import Cue, Play, Step, sum_of
from tablejudge.games.bpre.rules.windows import cards_at, offer_window

EXPOSURE = 2  # what each token takes off Move, attacks and saves (BPR-C30)


class Save(Step, frozen=True):
    """It runs once for each stage, since a card window may open before the roll and after it."""

    rules = ("BPR-C05", "BPR-C06", "BPR-C29")
    unit: str
    by: str = ""
    modifier: Small = 0
    obstructed: bool = False
    need: Small = 0
    """In place of the unit's own number."""
    warned: bool = False
    rigged: bool = False
    steady: bool = False
    """A pass does not stagger the unit."""
    dice: Dice = ()

    @property
    def total(self) -> int:
        return sum(self.dice) + self.modifier

    def needed(self, play: Play) -> int:
        """Zero if the unit cannot save."""
        standing = play.units[self.unit].status == "standing"
        return (self.need or play.profile(self.unit).save) if standing else 0

    def run(self, play: Play) -> None:
        name, side, need = self.unit, side_of(self.unit), self.needed(play)
        if not play.units[name].present:
            return
        if not self.warned and any(card.fits(play, side, self) for card in cards_at("hit")):
            play.next(replace(self, warned=True))
            offer_window(play, "hit", side)
        elif need and not self.dice:
            play.next(rolled := replace(self, dice=play.roll(2, f"{name}'s save")))
            offer_window(play, "saved" if rolled.total >= need else "failed", side)
        else:
            self._settle(play, name, need)

    def _settle(self, play: Play, name: str, need: int) -> None:
        passed, unharmed = need and self.total >= min(need, CERTAIN), self.total >= CERTAIN or self.steady
        if need:
            word = "failed" if not passed else "unharmed" if unharmed else "saved"
            text = f"{name} rolls {sum_of(self.dice, self.modifier)} to save, needing {need}: {word}."
            play.say(text, "BPR-C05", name, cue=Cue("dice", (play.units[name].at,), self.dice, word))
        elif play.units[name].status == "staggered":
            play.say(f"{name} is staggered, and fails its save.", "BPR-C06", name)
        if passed:
            if not unharmed:
                stagger(play, name, "BPR-C05")
        elif play.has(name, "Unflinching"):
            play.units[name].doomed = True
            play.say(f"{name} is Unflinching, and fights on until the end of Finishing.", "BPR-C29", name)
        else:
            for card in cards_at("hit"):
                card.after_failed_save(play, self)
            kill(play, name, self.by)

    def summary(self, play: Play) -> str:
        if not self.dice:
            return f"{self.unit} is hit."
        outcome = "fails" if self.total < self.needed(play) else "will be staggered"
        return f"{self.unit} rolled {sum_of(self.dice, self.modifier)} to save, and {outcome}."


class Fall(Step, frozen=True):
    rules = ("BPR-C05",)
    unit: str
    by: str = ""

    def run(self, play: Play) -> None:
        unit = play.units[self.unit]
        if unit.present:
            unit.status, unit.tokens, unit.doomed = "dead", 0, False
            play.say(f"{play.title(self.unit)} is killed.", "BPR-C05", self.unit)

    def summary(self, play: Play) -> str:
        return f"{self.unit} is dying, and can see {self.by}."


def save_modifier(play: Play, target: str, by: str = "") -> int:
    return -EXPOSURE * play.units[target].exposure - bool(by and play.has(by, "Fire for Effect"))


def stagger(play: Play, name: str, rule: str) -> None:
    again = play.units[name].status == "staggered"
    play.units[name].status = "staggered"
    play.say(f"{play.title(name)} {'stays' if again else 'is'} staggered.", rule, name)


def kill(play: Play, name: str, by: str = "") -> None:
    play.next(Fall(name, by))
    offer_window(play, "dying", side_of(name))
