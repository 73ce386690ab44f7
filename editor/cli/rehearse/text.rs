//! A story as text to read.

use std::io::{self, Write};

use greenroom_engine::Story;
use greenroom_engine::account::{Voice, conclusion};

use super::Explanation;

/// How far an Event's text is set in, past its number.
const MARGIN: usize = 7;

/// `explanations` has one for each Event and then one for the lull after the last, or none.
pub fn print(story: &Story, explanations: &[Explanation], out: &mut impl Write) -> io::Result<()> {
    let mut heading = None;
    for id in story.history().ids() {
        let (event, explanation) = (&story.history()[id], explanations.get(id.index()));
        print_lines(explanation.map_or("", |it| &it.before), 2, out)?;
        let (minute, stage) = (event.deed.minute, event.stage);
        if heading.replace((minute, stage)) != Some((minute, stage)) || explanation.is_some() {
            let stage = story.program().stage(stage).map(|stage| format!(", {}", stage.name));
            writeln!(out, "Minute {minute}{}", stage.unwrap_or_default())?;
        }
        let text = Voice::new(story).text(id).replace('\n', &format!("\n{:MARGIN$}", ""));
        writeln!(out, "{:>5}  {text}", id.index() + 1)?;
        if let Some(explanation) = explanation {
            print_lines(&explanation.after, MARGIN + 2, out)?;
            writeln!(out)?;
        }
    }
    if let Some(Explanation { before, after }) = explanations.get(story.history().len()) {
        print_lines(&format!("{before}{after}"), 2, out)?;
    }
    match conclusion(story) {
        Some(conclusion) => writeln!(out, "{conclusion}"),
        None => writeln!(out, "The story is unfinished at minute {}.", story.facts().minute),
    }
}

fn print_lines(text: &str, margin: usize, out: &mut impl Write) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "{:margin$}{line}", ""))
}
