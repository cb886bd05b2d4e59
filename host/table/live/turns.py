"""Turn-taking: which utterance to recognise next, when a player has finished, and when to cut the host short.

`step` takes a state and an event, and gives the next state and what to do. It has no clock, thread, model or table.
"""

from dataclasses import dataclass, field, replace

from host.audio.utterances import Utterance
from host.hearing.lookalikes import lacks_a_name
from host.judging.heard import Expected, Heard
from host.table.port import Interest

# Free speech may go on after a pause that would end a known phrase.
_FREE_SPEECH_PAUSE_SECONDS = 0.6
# A move waits this long for speech that follows it. A correction is short, and the rest is chatter.
_CORRECTION_SECONDS = 2.5
_LONGEST_JOINED_SECONDS = 15.0
# On a computer that cannot keep up with the talk, older utterances are let go, but not the one in hand or the newest.
_STALE_SECONDS = 20.0
_LOOK_AGAIN_SECONDS = 0.3
_LONGEST_NAME_SECONDS, _SAME_BREATH_SECONDS = 2.0, 1.2
# A shorter sound may resemble the host's voice by chance.
_LEAK_SECONDS = 0.2


@dataclass(frozen=True, eq=False)
class Taken:
    """An utterance, and what was made of it. As an action: pass it to the table."""

    utterance: Utterance
    expected: Expected
    heard: Heard
    interest: Interest

    @property
    def wanted(self) -> bool:
        return self.interest.for_host or self.interest.wait_seconds > 0


@dataclass(frozen=True, eq=False)
class Recognise:
    """Action: hear `found` as the continuation of `held`, and answer with `Recognised`."""

    found: Utterance
    held: Taken | None
    expected: Expected
    # Sound before this time has been heard already.
    earliest: float


@dataclass(frozen=True)
class Endpoint:
    """Action: a tentative utterance has been used, so its pause need not be waited out."""

    found: Utterance


@dataclass(frozen=True)
class BargeIn:
    """Action: stop the host's speech."""


@dataclass(frozen=True)
class Leak:
    """Action: note that what was found was only the host's own voice."""


@dataclass(frozen=True)
class Found:
    """Event: the next utterance. It takes the place of a tentative one."""

    utterance: Utterance


@dataclass(frozen=True)
class Recognised:
    """Event: the answer to the latest `Recognise`."""

    # None for noise, and for the host's own voice.
    taken: Taken | None
    # The player is still speaking under the host's voice.
    unfinished: bool = False
    leaked: bool = False


@dataclass(frozen=True)
class Tick:
    """Event: how things stand. One must come straight after each `Taken`, since the table will have moved."""

    now: float
    # Someone is speaking, or has only just paused.
    speaking: bool = False
    expected: Expected = field(default_factory=Expected)
    # When the host last began a reply.
    answered_at: float = 0.0


Event = Found | Recognised | Tick
Action = Recognise | Endpoint | BargeIn | Leak | Taken


@dataclass(frozen=True)
class Turns:
    tick: Tick = field(default_factory=lambda: Tick(0.0))
    # In order. Only the last can be tentative.
    waiting: tuple[Utterance, ...] = ()
    # The recogniser works on one utterance at a time.
    request: Recognise | None = None
    answer: Recognised | None = None
    # A move, for as long as more of it may be coming.
    held: Taken | None = None
    # What followed the move that was last given out, and added nothing to it.
    afterthought: Utterance | None = None
    # The last speech that meant nothing to the table.
    unexplained: Utterance | None = None
    used_until: float = 0.0
    look_again_at: float = 0.0

    @property
    def unsettled(self) -> tuple[Utterance, ...]:
        """What the table has yet to hear of."""
        return (*([self.held.utterance] if self.held else []), *self.waiting)

    @property
    def request_stands(self) -> bool:
        """False once more has been said, or the table expects something else."""
        asked = self.request
        same_audio = asked and self.waiting and asked.found.same_audio(self.waiting[0])
        return bool(asked and same_audio and asked.held is self.held and asked.expected == self.tick.expected)


Step = tuple[Turns, list[Action]]


def step(turns: Turns, event: Event) -> Step:
    match event:
        case Found(utterance):
            final = tuple(earlier for earlier in turns.waiting if earlier.final)
            return replace(turns, waiting=_after(turns.used_until, (*final, utterance))), []
        case Recognised():
            return _decide(replace(turns, answer=event))
        case Tick():
            return _decide(_without_afterthought(_without_stale(replace(turns, tick=event))))


def _decide(turns: Turns) -> Step:
    actions: list[Action] = []
    if turns.answer and turns.request_stands:
        turns, actions = _use_answer(turns, turns.answer)
    elif turns.answer:
        turns = replace(turns, request=None, answer=None)
    if any(isinstance(action, Taken) for action in actions):
        return turns, actions
    turns, more = _ask(turns) if turns.waiting else _release(turns)
    return turns, actions + more


def _ask(turns: Turns) -> Step:
    if turns.request or turns.tick.now < turns.look_again_at:
        return turns, []
    request = Recognise(turns.waiting[0], turns.held, turns.tick.expected, turns.used_until)
    return replace(turns, request=request), [request]


def _use_answer(turns: Turns, answer: Recognised) -> Step:
    found, taken, tick = turns.waiting[0], answer.taken, turns.tick
    if answer.unfinished:
        return replace(turns, request=None, answer=None, look_again_at=tick.now + _LOOK_AGAIN_SECONDS), []
    wanted = bool(taken and taken.wanted)
    if not wanted and not found.final:
        # The speaker may yet go on and make sense. If not, this answer is used then.
        return _let_go_if_late(turns)
    if turns.held and taken and (not wanted or _no_better(taken, turns.held)):
        return _let_go(replace(turns, afterthought=found))
    turns = _used(turns, taken)
    actions: list[Action] = [] if found.final else [Endpoint(found)]
    if answer.leaked and not wanted and found.speech_end - found.speech_start > _LEAK_SECONDS:
        actions.append(Leak())
    if not taken:
        return turns, actions
    if not wanted or tick.expected.run:
        return replace(turns, unexplained=None if wanted else taken.utterance), [*actions, taken]
    if _may_be_the_end_of(turns.unexplained, taken):
        taken = replace(taken, heard=replace(taken.heard, sure=False))
    # Speech that was over before the host's reply began does not interrupt it.
    if taken.interest.for_host and taken.utterance.speech_end > tick.answered_at:
        actions.append(BargeIn())
    return replace(turns, held=taken), actions


def _may_be_the_end_of(earlier: Utterance | None, taken: Taken) -> bool:
    """A decisive word just after a few words that meant nothing may be about a name that was misheard."""
    if not earlier or earlier.speech_end - earlier.speech_start > _LONGEST_NAME_SECONDS:
        return False
    soon = taken.utterance.speech_start - earlier.speech_end < _SAME_BREATH_SECONDS
    return soon and lacks_a_name(taken.heard.text, taken.expected)


def _no_better(joined: Taken, first: Taken) -> bool:
    return joined.heard.text == first.heard.text and first.heard.sure and not joined.heard.sure


def _used(turns: Turns, taken: Taken | None) -> Turns:
    found, *later = turns.waiting
    until = turns.used_until
    if len(found.samples):
        # A tentative utterance ends in a pause, and whatever came after it begins there.
        until = found.speech_end if found.final else found.end
    if taken:
        until = max(until, taken.utterance.speech_end)
    return replace(turns, waiting=_after(until, tuple(later)), used_until=until, request=None, answer=None)


def _after(time: float, utterances: tuple[Utterance, ...]) -> tuple[Utterance, ...]:
    return tuple(rest for utterance in utterances if (rest := utterance.after(time)))


def _release(turns: Turns) -> Step:
    """Endpointing: with nothing more to recognise, a move is given out once its pause has been long enough."""
    held = turns.held
    if not held or turns.tick.speaking:
        return _let_go_if_late(turns)
    known = held.heard.matched or held.heard.reading
    wait = max(held.interest.wait_seconds, 0 if known else _FREE_SPEECH_PAUSE_SECONDS)
    return _let_go(turns) if turns.tick.now >= held.utterance.speech_end + wait else (turns, [])


def _let_go_if_late(turns: Turns) -> Step:
    held = turns.held
    if not held:
        return turns, []
    spoken = held.utterance.speech_end - held.utterance.speech_start
    longer = 1 if held.heard.matched else 3
    patience = 0 if spoken > _LONGEST_JOINED_SECONDS else held.interest.wait_seconds + longer * _CORRECTION_SECONDS
    return _let_go(turns) if turns.tick.now > held.utterance.speech_end + patience else (turns, [])


def _let_go(turns: Turns) -> Step:
    return replace(turns, held=None), [turns.held] if turns.held else []


def _without_afterthought(turns: Turns) -> Turns:
    """Said before the host's reply, it cannot be an answer to it. But in a timed turn every word counts."""
    if not turns.afterthought:
        return turns
    next_up = turns.waiting and turns.afterthought.same_audio(turns.waiting[0])
    return replace(_used(turns, None) if next_up and not turns.tick.expected.run else turns, afterthought=None)


def _without_stale(turns: Turns) -> Turns:
    waiting = turns.waiting
    if len(waiting) <= 2:
        return turns
    fresh = (one for one in waiting[1:-1] if turns.tick.now - one.speech_end <= _STALE_SECONDS)
    return replace(turns, waiting=(waiting[0], *fresh, waiting[-1]))
