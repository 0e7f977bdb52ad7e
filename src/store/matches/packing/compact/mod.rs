//! The compact form of a log. Each field of each event is guessed from those before it, so that little takes room but
//! the dice, the choices and the times.
//!
//! | Bytes | |
//! |---|---|
//! | 1 | [`TAG`] |
//! | 4 | The CRC-32 of all that follows, little-endian |
//! | 4 | The number of events, little-endian |
//! | The rest | The entries, arithmetically coded |

mod bits;
mod events;
mod fields;
mod memory;

use chrono::DateTime;

use crate::engine::Phase;
use crate::game::{Entry, Happening};
use bits::{Bits, Reader, Writer};
use events::Events;
use fields::{Field, Fields};
use memory::Memory;

pub const TAG: u8 = 2;
/// Bounds the work of reading a damaged log.
const MOST_EVENTS: u32 = 200_000;

#[derive(Debug, PartialEq)]
pub struct Damaged;

/// None if the entries do not fit this form.
pub fn encode(entries: &[Entry]) -> Option<Vec<u8>> {
    let events = entries.iter().map(|entry| entry.events.len()).sum::<usize>();
    let events = u32::try_from(events).ok().filter(|&events| events <= MOST_EVENTS)?;
    let mut log = Entries::new(Writer::new(), events);
    entries.iter().try_for_each(|entry| log.entry(Some(entry)).map(drop))?;
    Some(sealed(&[&events.to_le_bytes()[..], &log.events.fields.bits.finish()].concat()))
}

/// `body` behind the tag and its checksum.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    let mut checksum = flate2::Crc::new();
    checksum.update(body);
    [&[TAG][..], &checksum.sum().to_le_bytes(), body].concat()
}

/// How many events `packed` says that it holds, and their bits.
pub fn open(packed: &[u8]) -> Option<(u32, &[u8])> {
    let (events, bits) = packed.get(5..)?.split_first_chunk()?;
    Some((u32::from_le_bytes(*events), bits))
}

/// The entries, each read when it is asked for. An error is the last item.
pub fn decode(packed: &[u8]) -> impl Iterator<Item = Result<Entry, Damaged>> {
    let whole = open(packed).filter(|&(events, _)| events <= MOST_EVENTS && sealed(&packed[5..]) == packed);
    let mut state = Some(whole.map(|(events, bits)| Entries::new(Reader::new(bits), events)));
    std::iter::from_fn(move || {
        let entry = match state.as_mut()? {
            Some(log) if log.events_left == 0 => return None,
            Some(log) => log.entry(None).filter(|_| !log.events.fields.bits.has_run_out()),
            None => None,
        };
        state.take_if(|_| entry.is_none());
        Some(entry.ok_or(Damaged))
    })
}

struct Entries<B> {
    events: Events<B>,
    events_left: u32,
    format: u8,
    next_seq: u32,
    ms: i64,
    last_actor: Option<u8>,
}

impl<B: Bits> Entries<B> {
    fn new(bits: B, events_left: u32) -> Self {
        let events = Events { fields: Fields::new(bits), memory: Memory::new() };
        Self { events, events_left, format: 1, next_seq: 1, ms: 0, last_actor: None }
    }

    fn entry(&mut self, given: Option<&Entry>) -> Option<Entry> {
        let fields = &mut self.events.fields;
        self.format = fields.guess(Field::Format, 0, self.format, given.map(|given| given.format))?;
        // An entry that does not follow the last does not fit.
        let first_seq = Some(self.next_seq).filter(|&seq| given.is_none_or(|given| given.first_seq == seq))?;
        let mut events = Vec::new();
        loop {
            self.events_left = self.events_left.checked_sub(1)?;
            let event = match given {
                Some(given) => Some(given.events.get(events.len())?),
                None => None,
            };
            events.push(self.events.event(event)?);
            // Who acts next tells whether the server went on in the same commit.
            let memory = &mut self.events.memory;
            let is_move = usize::from(memory.next.phase == Phase::Move);
            let by = memory.next.turn.map_or(4, |seat| memory.seat(seat).by[is_move]);
            if self.events.fields.flag(Field::Events, by, given.map(|given| given.events.len() == events.len())) {
                break;
            }
        }
        self.next_seq += events.len() as u32;

        // A move takes thought, and the first act of a turn may wait for days.
        let actor = events[0].acting_seat();
        let is_new_turn = std::mem::replace(&mut self.last_actor, actor) != actor;
        let case = if matches!(events[0].what, Happening::Moved(..)) { 2 } else { u8::from(is_new_turn) };
        let wait = given.map(|given| given.at.timestamp_millis() - self.ms);
        let is_earlier = self.events.fields.flag(Field::Time, 3, wait.map(i64::is_negative));
        let wait = i64::try_from(self.events.fields.number(Field::Time, case, wait.map(i64::unsigned_abs))).ok()?;
        self.ms = self.ms.checked_add(if is_earlier { -wait } else { wait })?;
        Some(Entry { format: self.format, first_seq, at: DateTime::from_timestamp_millis(self.ms)?, events })
    }
}
