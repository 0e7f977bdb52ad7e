//! An event as fields, in the order in which they are stored. This order and these guesses are the format: a change to
//! either needs a new tag.

use super::bits::Bits;
use super::fields::{Field, Fields};
use super::memory::{ACTORS, Memory};
use crate::engine::{DropReason, Phase};
use crate::game::{By, Dropped, Event, Happening, MoveRecord, Next};

const ROLLED: u8 = 0;
const MOVED: u8 = 1;
const PHASES: [Phase; 3] = [Phase::Roll, Phase::Move, Phase::Over];

pub(super) struct Events<B> {
    pub fields: Fields<B>,
    pub memory: Memory,
}

/// The parts of a happening, whichever it is.
#[derive(Default)]
struct Parts<'a> {
    kind: u8,
    seat: Option<u8>,
    by: Option<By>,
    numbers: &'a [u8],
    tokens: &'a [Vec<u8>],
    played: Option<&'a MoveRecord>,
}

fn parts_of(what: &Happening) -> Parts<'_> {
    let of = |kind: u8, seat: &u8| Parts { kind, seat: Some(*seat), ..Parts::default() };
    match what {
        Happening::Rolled(seat, by, dice) => Parts { by: Some(*by), numbers: dice, ..of(ROLLED, seat) },
        Happening::Moved(seat, by, played) => Parts { by: Some(*by), played: Some(played), ..of(MOVED, seat) },
        Happening::TimedOut(seat) => of(2, seat),
        Happening::OpeningRolled(seat, die) => Parts { numbers: std::slice::from_ref(die), ..of(3, seat) },
        Happening::Joined(seat) => of(4, seat),
        Happening::Left(seat) => of(5, seat),
        Happening::Resigned(seat) => of(6, seat),
        Happening::HandedOver(seat) => of(7, seat),
        Happening::Started(seat, tokens) => Parts { tokens, ..of(8, seat) },
        Happening::Created => Parts { kind: 9, ..Parts::default() },
        Happening::Cancelled(seat) => Parts { kind: 10, seat: *seat, ..Parts::default() },
        Happening::Finished(places) => Parts { kind: 11, numbers: places, ..Parts::default() },
    }
}

impl<B: Bits> Events<B> {
    pub fn event(&mut self, given: Option<&Event>) -> Option<Event> {
        let what = self.happening(given.map(|given| parts_of(&given.what)).as_ref())?;
        let Parts { kind, seat, numbers, played, .. } = parts_of(&what);
        let (fields, memory) = (&mut self.fields, &mut self.memory);
        let expected = memory.next.stand_in.filter(|_| kind <= MOVED);
        let stand_in = fields.optional(Field::StandIn, 0, expected, given.map(|given| given.stand_in))?;
        memory.note_happening(&what);

        let is_six = played.map_or(numbers.contains(&6), |played| played.die == 6);
        let situation = match kind {
            ROLLED => 2 * u8::from(memory.seat(seat?).tokens.iter().all(|&at| at == 0 || at > 50)) + u8::from(is_six),
            MOVED => 4,
            _ => 5,
        };
        let dropped = self.dropped(situation, given.map(|given| given.dropped.as_ref()))?;
        let has_next = given.map(|given| given.next.is_some());
        let next = match self.fields.flag(Field::Other, kind.min(2), has_next) {
            true => {
                let is_capture = played.is_some_and(|played| !played.captures.is_empty());
                let situation = 4 * u8::from(kind == MOVED) + 2 * u8::from(is_six) + u8::from(is_capture);
                Some(self.next(situation, given.and_then(|given| given.next.as_ref()))?)
            }
            false => None,
        };
        let event = Event { what, stand_in, next, dropped };
        self.memory.note_outcome(&event);
        Some(event)
    }

    fn happening(&mut self, given: Option<&Parts>) -> Option<Happening> {
        let (fields, memory) = (&mut self.fields, &mut self.memory);
        let (phase, turn) = (memory.next.phase, memory.next.turn);
        let expected = if phase == Phase::Move { MOVED } else { ROLLED };
        let kind = fields.guess(Field::Kind, (phase == Phase::Over).into(), expected, given.map(|given| given.kind))?;
        let seat = fields.optional(Field::Seat, (kind > MOVED).into(), turn, given.map(|given| given.seat))?;
        let numbers = given.map(|given| given.numbers);
        let die = |fields: &mut Fields<B>, given: Option<&u8>| fields.byte(Field::Dice, 1, given.copied());
        let mut by = || {
            fields.word(
                Field::By,
                kind,
                &ACTORS,
                memory.seat(seat?).by[usize::from(kind)],
                given.and_then(|given| given.by),
            )
        };
        Some(match kind {
            ROLLED => Happening::Rolled(seat?, by()?, fields.list((Field::Dice, 0, memory.dice_a_roll), numbers, die)?),
            MOVED => Happening::Moved(seat?, by()?, self.played(seat?, given.and_then(|given| given.played))?),
            2 => Happening::TimedOut(seat?),
            3 => Happening::OpeningRolled(seat?, die(fields, numbers.and_then(<[u8]>::first))?),
            4 => Happening::Joined(seat?),
            5 => Happening::Left(seat?),
            6 => Happening::Resigned(seat?),
            7 => Happening::HandedOver(seat?),
            8 => {
                let own = |fields: &mut Fields<B>, own: Option<&Vec<u8>>| {
                    fields.bytes(Field::Other, 4, &[0; 4], own.map(Vec::as_slice))
                };
                Happening::Started(seat?, fields.list((Field::Other, 3, 2), given.map(|given| given.tokens), own)?)
            }
            9 => Happening::Created,
            10 => Happening::Cancelled(seat),
            11 => {
                let places: Vec<u8> = memory.next.places.iter().flatten().copied().collect();
                Happening::Finished(fields.bytes(Field::Places, 3, &places, numbers)?)
            }
            _ => return None,
        })
    }

    fn played(&mut self, seat: u8, given: Option<&MoveRecord>) -> Option<MoveRecord> {
        let (fields, memory) = (&mut self.fields, &mut self.memory);
        let waiting = if memory.next.dice.is_empty() { &memory.next.bonus } else { &memory.next.dice };
        let [first, last] = [waiting.first(), waiting.last()].map(|die| die.copied().unwrap_or(0));
        let die = match fields.flag(Field::Die, (first != last).into(), given.map(|given| given.die == first)) {
            true => first,
            false => fields.guess(Field::Die, 2, last, given.map(|given| given.die))?,
        };
        let token = fields.guess(
            Field::Token,
            (die == 6).into(),
            memory.seat(seat).last_token,
            given.map(|given| given.token),
        )?;
        let backward = fields.flag(Field::Backward, 0, given.map(|given| given.backward));
        let tokens = &memory.seat(seat).tokens;
        let stood = tokens.get(usize::from(token)).copied().unwrap_or(0);
        let has_company = stood != 0 && tokens.iter().filter(|&&at| at == stood).count() > 1;
        let partner = fields.optional(Field::Partner, has_company.into(), None, given.map(|given| given.partner))?;
        let from = fields.guess(Field::Square, 0, stood, given.map(|given| given.from))?;

        let step = |at: u8| if backward { at.wrapping_sub(1) } else { at.wrapping_add(1) };
        let (mut at, steps) = if from == 0 { (memory.entry_square.wrapping_sub(1), 1) } else { (from, die.into()) };
        let square = |fields: &mut Fields<B>, given: Option<&u8>| {
            at = fields.guess(Field::Path, 0, step(at), given.copied())?;
            Some(at)
        };
        let case = 1 + u8::from(partner.is_some());
        let path = fields.list((Field::Path, case, steps), given.map(|given| given.path.as_slice()), square)?;
        let to = fields.guess(Field::Square, 1, path.last().copied().unwrap_or(from), given.map(|given| given.to))?;
        let victim = |fields: &mut Fields<B>, given: Option<&(u8, u8)>| {
            let seat = fields.guess(
                Field::Captures,
                1,
                memory.seat(seat).successor.unwrap_or(0),
                given.map(|given| given.0),
            )?;
            Some((seat, fields.byte(Field::Captures, 2, given.map(|given| given.1))?))
        };
        let captures = fields.list((Field::Captures, 0, 0), given.map(|given| given.captures.as_slice()), victim)?;
        Some(MoveRecord { token, die, backward, partner, from, to, path, captures })
    }

    fn dropped(&mut self, situation: u8, given: Option<Option<&Dropped>>) -> Option<Option<Dropped>> {
        let (fields, waiting) = (&mut self.fields, &mut self.memory.next);
        if !fields.flag(Field::Dropped, situation, given.map(|given| given.is_some())) {
            return Some(None);
        }
        let (given, reasons) = (given.flatten(), [DropReason::NoMove, DropReason::ThirdSix]);
        let lost = std::mem::take(if waiting.dice.is_empty() { &mut waiting.bonus } else { &mut waiting.dice });
        let dice = fields.bytes(Field::Waiting, 0, &lost, given.map(|given| given.dice.as_slice()))?;
        let reason = fields.word(Field::Dropped, 6 + situation % 2, &reasons, 0, given.map(|given| given.reason))?;
        Some(Some(Dropped { dice, reason }))
    }

    fn next(&mut self, situation: u8, given: Option<&Next>) -> Option<Next> {
        let (fields, memory) = (&mut self.fields, &mut self.memory);
        let dice = fields.bytes(Field::Waiting, 0, &memory.next.dice, given.map(|given| given.dice.as_slice()))?;
        let bonus = fields.bytes(Field::Waiting, 3, &memory.next.bonus, given.map(|given| given.bonus.as_slice()))?;
        let must_move = !dice.is_empty() || !bonus.is_empty();
        let phase = fields.word(Field::Phase, 0, &PHASES, must_move.into(), given.map(|given| given.phase))?;

        let before = memory.next.turn;
        let stays = given.map(|given| given.turn == before);
        let turn = match if must_move {
            fields.flag(Field::Phase, 1, stays)
        } else {
            fields.flag(Field::Turn, situation, stays)
        } {
            true => before,
            false => {
                let successor = before.and_then(|seat| memory.seat(seat).successor);
                fields.optional(Field::Seat, 2, successor, given.map(|given| given.turn))?
            }
        };
        let expected = turn.and_then(|seat| memory.seat(seat).stand_in);
        let stand_in = fields.optional(Field::StandIn, 1, expected, given.map(|given| given.stand_in))?;

        let (before, given) = (&memory.next.places, given.map(|given| given.places.as_slice()));
        let place = |fields: &mut Fields<B>, given: Option<&Option<u8>>| {
            fields.optional(Field::Places, 2, None, given.copied())
        };
        let places = match fields.flag(Field::Places, 0, given.map(|given| given == before)) {
            true => before.clone(),
            false => fields.list((Field::Places, 1, before.len()), given, place)?,
        };
        Some(Next { turn, stand_in, phase, dice, bonus, places })
    }
}
