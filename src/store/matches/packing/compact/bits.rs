//! Binary arithmetic coding: a bit that was expected takes a small fraction of a bit to store.
//!
//! It is ours, and not a library's, because every byte that it has ever written must stay readable.

/// How often a bit has been 1 in one kind of place.
#[derive(Clone, Copy)]
pub(super) struct Habit {
    /// Of 65,536.
    chance: u16,
    seen: u16,
}

impl Habit {
    pub const NEW: Self = Self { chance: 1 << 15, seen: 0 };

    fn learn(&mut self, bit: bool) {
        let (chance, goal) = (i32::from(self.chance), if bit { 65_500 } else { 36 });
        self.chance = (chance + 3 * (goal - chance) / (3 * i32::from(self.seen) + 5)) as u16;
        self.seen = (self.seen + 1).min(1000);
    }
}

/// Writing and reading are the same call, so that one description of a log serves for both.
pub(super) trait Bits {
    /// A writer stores `given` and returns it. A reader ignores it, and returns what was stored.
    fn bit(&mut self, habit: &mut Habit, given: bool) -> bool;
}

/// The numbers that are still possible, less the leading bytes that they share.
struct Span {
    low: u32,
    high: u32,
}

impl Span {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The highest number that means 1.
    fn split(&self, habit: Habit) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(habit.chance)) >> 16) as u32
    }

    fn narrow(&mut self, habit: &mut Habit, bit: bool) {
        let split = self.split(*habit);
        (self.low, self.high) = if bit { (self.low, split) } else { (split + 1, self.high) };
        habit.learn(bit);
    }

    fn take_shared_byte(&mut self) -> Option<u8> {
        let byte = (self.low >> 24 == self.high >> 24).then_some((self.low >> 24) as u8)?;
        (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
        Some(byte)
    }
}

pub(super) struct Writer {
    span: Span,
    bytes: Vec<u8>,
}

impl Writer {
    pub fn new() -> Self {
        Self { span: Span::WHOLE, bytes: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.span.low.to_be_bytes());
        self.bytes
    }
}

impl Bits for Writer {
    fn bit(&mut self, habit: &mut Habit, given: bool) -> bool {
        self.span.narrow(habit, given);
        while let Some(byte) = self.span.take_shared_byte() {
            self.bytes.push(byte);
        }
        given
    }
}

pub(super) struct Reader<'a> {
    span: Span,
    number: u32,
    /// None once a byte was wanted past the end.
    rest: Option<&'a [u8]>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut reader = Self { span: Span::WHOLE, number: 0, rest: Some(bytes) };
        (0..4).for_each(|_| reader.shift());
        reader
    }

    pub fn has_run_out(&self) -> bool {
        self.rest.is_none()
    }

    fn shift(&mut self) {
        let next = self.rest.and_then(<[u8]>::split_first);
        self.number = self.number << 8 | next.map_or(0, |(&byte, _)| byte.into());
        self.rest = next.map(|(_, rest)| rest);
    }
}

impl Bits for Reader<'_> {
    fn bit(&mut self, habit: &mut Habit, _: bool) -> bool {
        let bit = self.number <= self.span.split(*habit);
        self.span.narrow(habit, bit);
        while self.span.take_shared_byte().is_some() {
            self.shift();
        }
        bit
    }
}
