//! Minutes of a story as times of day: reading what a writer types, and wording a moment.

use std::fmt;
use std::str::FromStr;

/// A moment, in minutes since the story began. Backstory happens at negative ones.
pub type Minute = i32;

/// The minutes in a day.
pub const DAY: Minute = 24 * 60;

/// How many days before or after the start a time may be.
pub const MAX_DAYS: i32 = 10_000;

/// A time on a 24-hour dial. It parses from `2am`, `2:20 pm`, `14.20`, `14:20`, `noon` or `midnight`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeOfDay(Minute);

/// Why a text is not a time.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadTime {
    /// It is in no known form, or is off the dial.
    #[error("“{0}” is not a time of day")]
    Unreadable(String),
    /// It is a bare hour, such as `7`.
    #[error("“{0}” could be morning or evening")]
    Ambiguous(u8),
    /// Its day is beyond [`MAX_DAYS`].
    #[error("day {0} is more than {MAX_DAYS} days from the start")]
    TooFar(i32),
    /// It is in the past, where only a moment of the story will do.
    #[error("that is before the story starts")]
    BeforeTheStart,
}

impl BadTime {
    /// What to try, as a sentence.
    pub fn hint(&self) -> String {
        match self {
            Self::Unreadable(_) => "Write it like 14:20, 2:20 pm, 2am, noon or midnight.".into(),
            Self::Ambiguous(hour) => format!("Write {hour} am or {hour} pm."),
            Self::TooFar(_) => "Choose a nearer day. The story starts on day 0.".into(),
            Self::BeforeTheStart => "Choose a later time.".into(),
        }
    }
}

impl TimeOfDay {
    /// The minutes since midnight.
    pub fn minutes(self) -> Minute {
        self.0
    }

    /// As a world file writes it: `23:50`.
    pub fn digital(self) -> String {
        format!("{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

/// As a reader is shown it: `11:50 pm`.
impl fmt::Display for TimeOfDay {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (hour, minute) = (self.0 / 60, self.0 % 60);
        write!(out, "{}:{minute:02} {}", (hour + 11) % 12 + 1, if hour < 12 { "am" } else { "pm" })
    }
}

impl FromStr for TimeOfDay {
    type Err = BadTime;

    fn from_str(text: &str) -> Result<Self, BadTime> {
        let unreadable = || BadTime::Unreadable(text.trim().into());
        let plain = text.to_lowercase().split_whitespace().collect::<String>();
        let plain = plain.replace("a.m.", "am").replace("p.m.", "pm");
        let (digits, afternoon) = match &*plain {
            "midnight" | "12midnight" | "24:00" | "24.00" => return Ok(Self(0)),
            "noon" | "12noon" | "midday" => return Ok(Self(12 * 60)),
            _ if let Some(digits) = plain.strip_suffix("am") => (digits, Some(false)),
            _ if let Some(digits) = plain.strip_suffix("pm") => (digits, Some(true)),
            digits => (digits, None),
        };
        let number = |digits: &str, lengths: &[usize]| {
            let is_plain = digits.bytes().all(|it| it.is_ascii_digit());
            let number = digits.parse::<u8>().ok();
            number.filter(|_| is_plain && lengths.contains(&digits.len())).ok_or_else(unreadable)
        };
        let (hour, minute) = match digits.split_once([':', '.']) {
            Some((hour, minute)) => (number(hour, &[1, 2])?, Some(number(minute, &[2])?)),
            None => (number(digits, &[1, 2])?, None),
        };
        let hour = match (hour, afternoon, minute) {
            (_, _, Some(60..)) => return Err(unreadable()),
            (1..=12, Some(afternoon), _) => hour % 12 + if afternoon { 12 } else { 0 },
            (1..=12, None, None) => return Err(BadTime::Ambiguous(hour)),
            (0..24, None, _) => hour,
            _ => return Err(unreadable()),
        };
        Ok(Self(Minute::from(hour) * 60 + Minute::from(minute.unwrap_or(0))))
    }
}

/// Converts between a story's minutes and times of day. Without a start time it words moments as
/// minutes, and counts times of day from midnight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time of day at minute 0, if the world has one.
    pub start: Option<TimeOfDay>,
}

impl Clock {
    fn since_first_midnight(self, minute: Minute) -> Minute {
        minute.saturating_add(self.start.unwrap_or_default().0)
    }

    /// The time of day at a moment.
    pub fn time_at(self, minute: Minute) -> TimeOfDay {
        TimeOfDay(self.since_first_midnight(minute).rem_euclid(DAY))
    }

    /// The day of a moment. The story starts on day 0.
    pub fn day_at(self, minute: Minute) -> i32 {
        self.since_first_midnight(minute).div_euclid(DAY)
    }

    /// The day that must be given with a moment's time, unless it is the first such in the story.
    pub fn explicit_day(self, minute: Minute) -> Option<i32> {
        (!(0..DAY).contains(&minute)).then(|| self.day_at(minute))
    }

    /// The first moment, from one on, that has a time of day.
    pub fn next(self, time: TimeOfDay, from: Minute) -> Minute {
        from.saturating_add((time.0 - self.time_at(from).0).rem_euclid(DAY))
    }

    /// The moment of a written time on a day or, with no day, the first such in the story.
    pub fn minute_of(self, time: &str, day: Option<i32>) -> Result<Minute, BadTime> {
        let time = time.parse()?;
        match day {
            None => Ok(self.next(time, 0)),
            Some(day @ ..=MAX_DAYS) if day >= -MAX_DAYS => {
                Ok(day * DAY + time.0 - self.start.unwrap_or_default().0)
            }
            Some(day) => Err(BadTime::TooFar(day)),
        }
    }

    /// A moment, to follow "at" or "until": `11:50 pm`, `9:00 am on day 2`, or `minute 5`.
    pub fn word(self, minute: Minute) -> String {
        let time = self.time_at(minute);
        match self.explicit_day(minute) {
            _ if self.start.is_none() => format!("minute {minute}"),
            None => time.to_string(),
            Some(0) => format!("{time} earlier that day"),
            Some(-1) => format!("{time} the day before"),
            Some(day) => format!("{time} on day {day}"),
        }
    }

    /// Reads a typed moment: anything that [`Self::word`] gives, or a time in any other form.
    pub fn read(self, text: &str) -> Result<Minute, BadTime> {
        let lower = text.trim().to_lowercase();
        let number = |digits: &str| {
            digits.trim().parse().map_err(|_| BadTime::Unreadable(text.trim().into()))
        };
        if let Some(digits) = lower.strip_prefix("minute") {
            return number(digits);
        }
        let (time, day) = match (lower.strip_suffix("the day before"), lower.rsplit_once(" day ")) {
            (Some(time), _) => (time, Some(-1)),
            _ if let Some(time) = lower.strip_suffix("earlier that day") => (time, Some(0)),
            (None, Some((time, day))) => (time.trim_end_matches(" on"), Some(number(day)?)),
            (None, None) => (text, None),
        };
        self.minute_of(time.trim_end_matches([' ', ',']), day)
    }
}
