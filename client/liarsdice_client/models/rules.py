"""The rules and clock of a table, and the rules on offer."""

from liarsdice_client.models.base import Model, OpenModel


class ResolvedRules(OpenModel):
    preset: str
    dice: int
    ones: str
    bid_order: str
    last_die: str
    exact: str
    penalty: str
    opener: str
    callers: str
    exact_callers: str
    passing: str
    direction: str
    reroll: str
    opening: str
    patterns: str
    lives: int


class Clock(Model):
    turn_seconds: int
    max_missed: int
    bank_seconds: int
    game_seconds: int | None
    quiet_hours: bool


class FaceGuide(Model):
    face: int
    wild: bool
    biddable: bool


class RoundGuide(Model):
    ones_wild: bool
    ones: str
    caption: str
    faces: list[FaceGuide]


class Guide(Model):
    last_die_locks: bool
    stars: bool
    rounds: list[RoundGuide]


class PresetEntry(Model):
    name: str
    label: str
    description: str
    rules: ResolvedRules
    house_rules: list[str]


class TurnsTerm(Model):
    factor: float
    power: float


class OptionValue(Model):
    value: int | str
    label: str
    description: str
    turns: TurnsTerm


class OptionEntry(Model):
    name: str
    label: str
    description: str
    default: int | str
    values: list[OptionValue]


class RuleConflict(Model):
    options: dict[str, list[int | str]]
    code: str
    reason: str


class BotEntry(Model):
    level: str
    label: str
    description: str


class RuleBook(Model):
    presets: list[PresetEntry]
    options: list[OptionEntry]
    conflicts: list[RuleConflict]
    bots: list[BotEntry]
