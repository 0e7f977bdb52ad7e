//! Flags, numbers and lists as bits. Each field has habits of its own.
//!
//! Every method takes the value to write, or `None` when reading, and gives the value. It gives `None` where the value
//! does not fit, or where what is read cannot have been written.

use super::bits::{Bits, Habit};

/// The longest list: more than the steps of any move.
const LONGEST: u8 = 64;
/// The cases that a field can tell apart.
const CASES: usize = 8;
/// Of a number's bits below the highest, this many have habits. The rest are noise.
const TELLING_BITS: u32 = 2;

#[derive(Clone, Copy)]
pub(super) enum Field {
    Format,
    Events,
    Time,
    Kind,
    Seat,
    By,
    StandIn,
    Dice,
    Die,
    Token,
    Backward,
    Partner,
    Square,
    Path,
    Captures,
    Dropped,
    Waiting,
    Phase,
    Turn,
    Places,
    Other,
}

/// The habits of one case of one field.
#[derive(Clone)]
struct Habits {
    flag: Habit,
    /// By a number's length in bits: whether it is longer, and then a tree of its telling bits.
    by_length: [[Habit; 1 << TELLING_BITS]; 65],
}

pub(super) struct Fields<B> {
    pub bits: B,
    habits: Vec<Option<Box<Habits>>>,
}

impl<B: Bits> Fields<B> {
    pub fn new(bits: B) -> Self {
        Self { bits, habits: vec![None; (Field::Other as usize + 1) * CASES] }
    }

    fn of(&mut self, field: Field, case: u8) -> (&mut B, &mut Habits) {
        let fresh = || Box::new(Habits { flag: Habit::NEW, by_length: [[Habit::NEW; _]; _] });
        (&mut self.bits, self.habits[field as usize * CASES + usize::from(case) % CASES].get_or_insert_with(fresh))
    }

    pub fn flag(&mut self, field: Field, case: u8, given: Option<bool>) -> bool {
        let (bits, habits) = self.of(field, case);
        bits.bit(&mut habits.flag, given == Some(true))
    }

    pub fn number(&mut self, field: Field, case: u8, given: Option<u64>) -> u64 {
        let ((bits, habits), given) = (self.of(field, case), given.unwrap_or(0));
        let mut length = 0;
        while length < 64 && bits.bit(&mut habits.by_length[length as usize][0], given >> length != 0) {
            length += 1;
        }
        let mut number = u64::from(length > 0);
        for place in (0..length.max(1) - 1).rev() {
            let mut noise = Habit::NEW;
            let is_telling = number >> TELLING_BITS == 0;
            let habit = if is_telling { &mut habits.by_length[length as usize][number as usize] } else { &mut noise };
            number = number << 1 | u64::from(bits.bit(habit, given >> place & 1 == 1));
        }
        number
    }

    pub fn byte(&mut self, field: Field, case: u8, given: Option<u8>) -> Option<u8> {
        self.number(field, case, given.map(u64::from)).try_into().ok()
    }

    /// A byte that is most likely `expected`.
    pub fn guess(&mut self, field: Field, case: u8, expected: u8, given: Option<u8>) -> Option<u8> {
        if self.flag(field, case, given.map(|given| given == expected)) {
            Some(expected)
        } else {
            self.byte(field, case, given)
        }
    }

    pub fn optional(
        &mut self,
        field: Field,
        case: u8,
        expected: Option<u8>,
        given: Option<Option<u8>>,
    ) -> Option<Option<u8>> {
        let as_byte = |value: Option<u8>| value.map_or(Some(0), |value| value.checked_add(1));
        let given = match given {
            Some(given) => Some(as_byte(given)?),
            None => None,
        };
        Some(self.guess(field, case, as_byte(expected)?, given)?.checked_sub(1))
    }

    /// One of `all`, most likely the one at `expected`.
    pub fn word<T: Copy + PartialEq>(
        &mut self,
        field: Field,
        case: u8,
        all: &[T],
        expected: u8,
        given: Option<T>,
    ) -> Option<T> {
        let index = match given {
            Some(given) => Some(all.iter().position(|&word| word == given)? as u8),
            None => None,
        };
        all.get(usize::from(self.guess(field, case, expected, index)?)).copied()
    }

    /// A list that most likely has `expected` items.
    pub fn list<T>(
        &mut self,
        (field, case, expected): (Field, u8, usize),
        given: Option<&[T]>,
        mut item: impl FnMut(&mut Self, Option<&T>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let capped = |length: usize| length.min(usize::from(LONGEST) + 1) as u8;
        let length = self.guess(field, case, capped(expected), given.map(|given| capped(given.len())));
        let indexes = 0..usize::from(length.filter(|&length| length <= LONGEST)?);
        indexes.map(|index| item(self, given.and_then(|given| given.get(index)))).collect()
    }

    /// A list of bytes that is most likely `expected`. It takes up `case` and the two after.
    pub fn bytes(&mut self, field: Field, case: u8, expected: &[u8], given: Option<&[u8]>) -> Option<Vec<u8>> {
        if self.flag(field, case, given.map(|given| given == expected)) {
            return Some(expected.to_vec());
        }
        let mut likely = expected.iter().copied();
        let item = |fields: &mut Self, given: Option<&u8>| {
            fields.guess(field, case + 2, likely.next().unwrap_or(0), given.copied())
        };
        self.list((field, case + 1, expected.len()), given, item)
    }
}
