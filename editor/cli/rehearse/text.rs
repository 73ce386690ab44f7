//! A story as text to read.

use std::io::{self, Write};

use greenroom_authoring::explanation::{Voice, conclusion};
use greenroom_engine::Story;
use greenroom_engine::clock::Minute;
use greenroom_engine::grammar::capitalised;
use greenroom_engine::ids::{EventId, StageId};

use super::{CliResult, Explanation, Output, Printer};

/// The indent of an Event's text.
const MARGIN: usize = 7;

#[derive(Default)]
pub struct TextPrinter {
    /// The minute and Stage of the last heading.
    heading: Option<(Minute, StageId)>,
}

impl Printer for TextPrinter {
    fn event(&mut self, story: &Story, why: Option<Explanation>, out: &mut Output) -> CliResult {
        let id = EventId::new(story.history().len() - 1);
        print_lines(why.as_ref().map_or("", |it| &it.before), 2, out)?;
        let (minute, stage) = (story.history()[id].sentence.minute, story.history()[id].stage);
        if self.heading.replace((minute, stage)) != Some((minute, stage)) || why.is_some() {
            let stage = story.program().stage(stage).map(|stage| format!(", {}", stage.name));
            let time = capitalised(&story.program().clock().word(minute));
            writeln!(out, "{time}{}", stage.unwrap_or_default())?;
        }
        let text = Voice::new(story).text(id).replace('\n', &format!("\n{:MARGIN$}", ""));
        writeln!(out, "{:>5}  {text}", id.index() + 1)?;
        if let Some(explanation) = why {
            print_lines(&explanation.after, MARGIN + 2, out)?;
            writeln!(out)?;
        }
        Ok(())
    }

    fn finish(&mut self, story: &Story, why: Option<Explanation>, out: &mut Output) -> CliResult {
        if let Some(Explanation { before, after }) = why {
            print_lines(&format!("{before}{after}"), 2, out)?;
        }
        let Some(conclusion) = conclusion(story) else {
            return Ok(writeln!(out, "The story is unfinished at {}.", story.time())?);
        };
        writeln!(out, "{conclusion}")?;
        Ok(story.ending_text(None).map_or(Ok(()), |text| writeln!(out, "{text}"))?)
    }
}

fn print_lines(text: &str, margin: usize, out: &mut impl Write) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "{:margin$}{line}", ""))
}
