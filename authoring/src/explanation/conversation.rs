//! Why a conversation went as it did.

use greenroom_engine::ids::{EventId, LineId};
use greenroom_engine::record::{CutShort, LineWeighed, Note};
use greenroom_engine::script::Run;
use greenroom_engine::weave::ScriptKind;
use greenroom_engine::world::{Field, FieldPath, ItemKind, Verb};
use greenroom_engine::{NamedChoice, Program, Story, grammar};

use super::line::{StyledLine, say};
use super::voice::Voice;

const USED: &str = "it is offered once, and they have had it";

/// An address that opens a conversation's page at a line.
pub fn line_path(program: &Program, line: LineId) -> FieldPath {
    let at = program.line_span(line).range().start;
    ItemKind::Verb.at(line.verb().index()).field(Field::in_conversation(ScriptKind::Condition, at))
}

fn quoted(voice: Voice, line: LineId) -> StyledLine {
    grammar::quoted(&voice.program().line_title(line)).into()
}

/// Where the Event of some lines came from.
pub(super) fn origin(voice: Voice, line: LineId, cause: Option<EventId>) -> StyledLine {
    let what = match line.step() {
        _ if voice.program().is_choice(line) => say![quoted(voice, line), " was chosen in"],
        0 => "These lines open".into(),
        _ => "No choice was open, so these lines go on with".into(),
    };
    say![what, " the conversation", cause.map(|it| say![" of ", voice.event(it)])]
        .leading_to(line_path(voice.program(), line))
}

/// `run` is the last script to have run.
pub(super) fn weighed(
    voice: Voice,
    line: LineId,
    how: LineWeighed,
    run: Option<&Run>,
) -> StyledLine {
    let verdict = match how {
        LineWeighed::Inclination(score) => say![" has an Inclination of ", voice.value(score)],
        LineWeighed::Used => say![" is not open: ", USED],
        LineWeighed::Closed => say![" is not open", run.map(|run| say![": ", voice.why(run)])],
        LineWeighed::Failed => " is dropped: its Inclination failed".into(),
    };
    say!["the choice ", quoted(voice, line), verdict].leading_to(line_path(voice.program(), line))
}

/// The choices that some notes say are closed, each with the reason. Those that have been made
/// already are left out unless `with_used`.
pub(crate) fn closed_choices(
    story: &Story,
    notes: &[Note],
    with_used: bool,
) -> Vec<(LineId, StyledLine)> {
    let closed = (0..notes.len()).filter_map(|at| match &notes[..=at] {
        [.., Note::Ran(run), Note::LineWeighed(line, LineWeighed::Closed)] => {
            Some((*line, Voice::new(story).why(run)))
        }
        [.., Note::LineWeighed(line, LineWeighed::Used)] if with_used => Some((*line, USED.into())),
        _ => None,
    });
    closed.collect()
}

pub(super) fn cut_short(voice: Voice, event: EventId, why: CutShort) -> StyledLine {
    let verb = ItemKind::Verb.at(voice.story.history()[event].sentence.verb.index());
    let (why, field) = match why {
        CutShort::Hijacked => ("that Event was hijacked".into(), Verb::conversation),
        CutShort::AudienceLost => ("its audience is no longer met".into(), Verb::audience),
        CutShort::Unable(actor) => {
            (say![voice.value(actor), " is inactive or unconscious"], Verb::conversation)
        }
        CutShort::StoryOver => ("the story is ending".into(), Verb::conversation),
    };
    say!["the conversation of ", voice.event(event), " is cut short: ", why]
        .leading_to(verb.field(field))
}

/// Why a choice is refused, if it is a conversation's or she is in one.
pub(super) fn refusal(voice: Voice, story: &Story, named: &NamedChoice) -> Option<StyledLine> {
    let talk = story.lines_on_offer().first().map(|line| voice.value(line.verb()));
    Some(match (talk, &named.line) {
        (None, None) => return None,
        (None, Some(_)) => "no conversation is waiting for a choice".into(),
        (Some(verb), None) => {
            say!["only the choices of the conversation of ", verb, " are offered"]
        }
        (Some(verb), Some(line)) => {
            say!["the conversation of ", verb, format!(" offers no choice “{line}” here")]
        }
    })
}
