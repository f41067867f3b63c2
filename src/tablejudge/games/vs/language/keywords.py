"""The powers that keywords stand for, and the effects that the rules themselves define."""

from functools import cache

from msgspec.structs import replace

from tablejudge.games.vs.language.meaning import (
    ACTIVATE,
    MANY,
    OPPONENT,
    SELF,
    YOU,
    Ability,
    Act,
    AnyOf,
    Apply,
    Bound,
    ByHand,
    Calculated,
    Choose,
    ChooseNumber,
    Draw,
    Event,
    Every,
    Fits,
    Has,
    HasKeyword,
    Is,
    Keyword,
    May,
    Move,
    Power,
    Price,
    Times,
    Trigger,
    Typed,
    WordsOf,
)
from tablejudge.games.vs.language.reading import read
from tablejudge.games.vs.language.words import Vocabulary

TARGET = Bound("target 0")
_CHOICE = Bound("choice 0")
_IN_COMBAT = AnyOf((Is("attacker"), Is("defender")))

RETURN_FROM_EVASION = Power("It recovers.", effect=(Act("recover", SELF),))
ENERGIZE = Power("Energize: it readies as it defends.", effect=(Act("ready", SELF),))  # VL-32
BY_HAND = Power(
    "Carried out by hand.",
    choices=(Choose(TARGET.name, Every(zones=("play", "chain")), 0, MANY, target=True),),
    effect=(ByHand(),),
)
BUILT_IN = {
    "draw": Power("Each player draws two cards.", effect=(Draw(YOU, 2), Draw(OPPONENT, 2))),
    "power-up": Power(
        "Target attacker or defender of this name gets +1 ATK and +1 DEF this attack.",
        (
            Choose(
                TARGET.name,
                Every("character", (_IN_COMBAT, Has("name", WordsOf("name", SELF))), whose=YOU),
                target=True,
            ),
        ),
        (Act("discard", SELF),),
        (Act("power-up", TARGET),),
    ),
    "reinforce": Power(
        "The defender has reinforcement this attack, so there is no breakthrough.",
        costs=(ACTIVATE,),
        effect=(Apply(Keyword("reinforcement", things=TARGET), "attack"),),
    ),
    "evade": Power(
        "It recovers at the start of the recovery phase.",
        costs=(Act("stun", SELF),),
        effect=(
            Apply(
                Trigger(
                    (Event("starts", time="recovery"),),
                    RETURN_FROM_EVASION,
                    condition=Fits(SELF, Is("stunned")),
                    once=True,
                ),
                "turn",
            ),
        ),
    ),
    "manual": BY_HAND,
}
_TEAMMATE = Every(
    "card", (Typed("character"), Has("affiliation", WordsOf("affiliation", SELF))), ("hand", "row"), YOU
)
LOYALTY_REVEAL = (Choose(_CHOICE.name, _TEAMMATE, secret=True), Act("reveal", _CHOICE))  # VL-12
REFILL_THE_ROW = May(  # VL-14
    (Choose(_CHOICE.name, Every("card", (), ("hand",), YOU), secret=True), Move(_CHOICE, "resource", YOU)),
)

_PRESSED = Times(Event("recruits", YOU, Every("", (HasKeyword("press"),), ())))
_PRESS = Trigger(  # VL-20
    (Event("recruits", YOU, SELF),),
    Power(
        "Press: each press card recruited this turn takes 1 off your next character's cost, down to 1.",
        effect=(
            Apply(
                Price(
                    Calculated("times", -1, _PRESSED),
                    YOU,
                    floor=1,
                    once=True,
                    things=Every("card", (Typed("character"),), ()),
                ),
                "turn",
            ),
        ),
    ),
)
_TEXTS = {
    "transferable": (  # VL-06
        "At the start of your formation step, you may move this equipment onto a character you control."
    ),
    "terraform": (  # VL-21
        "Reveal this card from your hand >>> If this card is in your hand, you may return a face-down "
        "resource you control to your hand. If you do, put this card into your resource row. Use only "
        "during your recruit step."
    ),
    "cosmic surge": (  # VL-22
        "At the start of each recovery phase, put a cosmic counter on this card."
    ),
    "substitute": (  # VL-24
        "Reveal this card from your hand >>> You may remove a ready character you control with cost "
        "greater than or equal to this card's cost from the game. If you do, substitute this card into "
        "play. Use only during your recruit step."
    ),
    "shift": (  # VL-29, VL-30, VL-31
        "Pay X resource points >>> Remove this card from the game shifted with X shift counters. Use only"
        " if this card is in your hand.\n"
        "Pay X resource points >>> Put X shift counters on this card. Use only if this card is shifted.\n"
        "Free >>> Shift this card into play. Use only during your recruit step, only if this card is "
        "shifted, only if this card's cost is less than or equal to the number of shift counters on this "
        "card, and only if this card's cost is less than or equal to the number of resources you control."
    ),
    "hunter": (  # VL-33
        "When this card enters play, hunt an opposing character."
    ),
}


@cache
def abilities_of(keyword: str) -> tuple[Ability, ...]:
    if keyword not in _TEXTS:
        return (_PRESS,) if keyword == "press" else ()
    text = read(_TEXTS[keyword], "character", (), Vocabulary(), guess=False)
    assert not text.stopped, text.context
    return tuple(_adjusted(keyword, ability) for ability in text.abilities)


def _adjusted(keyword: str, ability: Ability) -> Ability:
    if isinstance(ability, Trigger):
        return replace(
            ability, power=replace(ability.power, text=f"{keyword.capitalize()}: {ability.power.text}")
        )
    assert isinstance(ability, Power)
    choices = (ChooseNumber("x", 1),) if ability.choices else ()
    costs = (*ability.costs, Move(SELF, "chain")) if keyword == "substitute" else ability.costs
    return replace(ability, text=f"{keyword.capitalize()}: {ability.text}", choices=choices, costs=costs)
