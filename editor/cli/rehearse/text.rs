//! A story as text to read.

use std::io::{self, Write};

use greenroom_engine::Story;
use greenroom_engine::ids::EventId;
use greenroom_engine::state::Ending;

pub fn print(story: &Story, out: &mut impl Write) -> io::Result<()> {
    let mut heading = None;
    for id in story.history().ids() {
        let event = &story.history()[id];
        let (minute, stage) = (event.deed.minute, event.stage);
        if heading.replace((minute, stage)) != Some((minute, stage)) {
            writeln!(out, "Minute {minute}, {}", story.program().name(stage))?;
        }
        writeln!(out, "{:>5}  {}", id.index() + 1, sentence(story, id))?;
    }
    let minute = story.facts().minute;
    match story.ending() {
        Some(Ending::Named(name)) => writeln!(out, "The story ends at minute {minute}: {name}."),
        Some(Ending::Timeout) => writeln!(out, "The story times out at minute {minute}."),
        Some(Ending::Stopped) => writeln!(out, "A script stops the story at minute {minute}."),
        Some(Ending::Limit) => writeln!(out, "The story reaches its limit at minute {minute}."),
        None => writeln!(out, "The story is unfinished at minute {minute}."),
    }
}

pub fn sentence(story: &Story, event: EventId) -> String {
    let deed = &story.history()[event].deed;
    let words = [deed.subject.into(), deed.verb.into()].into_iter().chain(deed.words.clone());
    words.map(|word| story.program().name(word)).collect::<Vec<_>>().join(" ") + "."
}
