//! Explains one Option: its words, and its Inclination or what ruled it out.

use greenroom_engine::ids::{ActorId, OptionId};
use greenroom_engine::record::{Note, Repeat, Weighed};
use greenroom_engine::script::{Run, Shown};
use greenroom_engine::value::Value;
use greenroom_engine::world::{Field, FieldPath, ItemKind, Reply, Verb};

use super::line::{SpanStyle, StyledLine, say};
use super::{Voice, WeighedOption};

/// How many words that were not Acceptable are explained one by one.
const MAX_REJECTED: usize = 6;

/// The runs of one Option's scripts.
pub(super) struct OptionRuns<'r> {
    pub voice: Voice<'r>,
    pub actor: ActorId,
    pub option: OptionId,
    pub runs: &'r [(FieldPath, Run)],
    pub repeats: &'r [Repeat],
}

/// What "How often" ruled out, among the notes on one Option.
pub(super) fn repeats_in(notes: &[Note]) -> Vec<Repeat> {
    let repeat = |note: &Note| if let Note::Repeats(it) = note { Some(it.clone()) } else { None };
    notes.iter().filter_map(repeat).collect()
}

pub(super) fn read(of: &OptionRuns, words: &[Value], weighed: Weighed) -> WeighedOption {
    let &OptionRuns { voice, option, .. } = of;
    let inclination = of.at(Reply::inclination).next();
    let mut details: Vec<_> =
        words.iter().enumerate().filter_map(|(socket, &word)| of.word(socket, word)).collect();
    let repeated = of.repeats.iter().filter_map(|it| Some((it.word?.1, it)));
    let more = repeated.clone().count().saturating_sub(MAX_REJECTED);
    let refused = |(word, repeat)| say!["not ", voice.value(word), ": ", of.repeat(repeat)];
    details.extend(repeated.take(MAX_REJECTED).map(refused));
    details.extend((more > 0).then(|| format!("nor {more} more that would be repeats").into()));
    let why = match (weighed, inclination) {
        (Weighed::Closed, _) => of.closed(),
        (Weighed::NoWord(socket), _) => {
            details.extend(of.rejected(socket).take(MAX_REJECTED));
            let tried: usize = of.at(Field::Acceptable(socket)).map(|run| run.count).sum();
            let more = tried - of.rejected(socket).take(MAX_REJECTED).count();
            details.extend((more > 0).then(|| format!("nor {more} more").into()));
            of.no_word(socket)
        }
        (Weighed::Failed, Some(run)) => voice.why(run),
        (Weighed::Failed, None) => {
            of.line(Reply::verb, SpanStyle::Failure.write("there is no such Verb"))
        }
        (Weighed::Inclination(_), run) => {
            of.line(Reply::inclination, run.map(|run| voice.factors(run)))
        }
    };
    WeighedOption { option, sentence: voice.option(option, words), weighed, why, words: details }
}

impl<'r> OptionRuns<'r> {
    fn place(&self, field: Field) -> FieldPath {
        self.voice.program().option_path(self.option).with(field)
    }

    fn line(&self, field: Field, line: impl Into<StyledLine>) -> StyledLine {
        line.into().leading_to(self.place(field))
    }

    pub fn at(&self, field: Field) -> impl Iterator<Item = &'r Run> + use<'r> {
        let place = self.place(field);
        self.runs.iter().filter(move |(at, _)| *at == place).map(|(_, run)| run)
    }

    pub fn socket_name(&self, socket: usize) -> &str {
        let program = self.voice.program();
        program.verb_of(self.option).map_or("", |verb| program.verb(verb).sockets[socket].name())
    }

    pub fn closed(&self) -> StyledLine {
        let repeat = self.repeats.first().map(|it| self.repeat(it));
        let condition = || self.at(Reply::only_if).next().map(|run| self.voice.why(run));
        say!["not open: ", repeat.or_else(condition)]
    }

    /// "she insulted him at Event 12", leading to the "How often" that applies.
    pub fn repeat(&self, repeat: &Repeat) -> StyledLine {
        let (voice, earlier) = (self.voice, &repeat.earlier);
        let line = match repeat.event {
            Some(event) => voice.deed(event, repeat.word.map(|(_, word)| word)),
            None => {
                let has = voice.does(self.actor, "has");
                say![has, " the Plan “", voice.sentence(earlier), "” already"]
            }
        };
        match voice.program().option(self.option).is_some_and(|it| it.once.is_some()) {
            true => self.line(Reply::once, line),
            false => line.leading_to(ItemKind::Verb.at(earlier.verb.index()).field(Verb::once)),
        }
    }

    /// How a word was chosen, if there was anything to choose.
    fn word(&self, socket: usize, word: Value) -> Option<StyledLine> {
        let (voice, acceptable) = (self.voice, || self.at(Field::Acceptable(socket)));
        let tried: usize = acceptable().map(|run| run.count).sum();
        let kept: usize = acceptable().filter(|run| is_true(run)).map(|run| run.count).sum();
        let count = (tried > 0).then(|| format!("{kept} of {tried} Acceptable").into());
        let mut scores: Vec<_> = self.at(Field::Desirable(socket)).collect();
        let score = |run: &Run| match run.result {
            Shown::Value(Value::Number(score)) => score,
            _ => f32::NEG_INFINITY,
        };
        scores.sort_by(|a, b| score(b).total_cmp(&score(a)));
        let scored = |run: &&Run| say![voice.value(run.candidate), " ", voice.shown(&run.result)];
        let total = scores.iter().map(|run| run.count).sum();
        let ranking = (!scores.is_empty())
            .then(|| say!["Desirable: ", StyledLine::listing_of(total, scores.iter().map(scored))]);
        let field = if ranking.is_some() { Field::Desirable } else { Field::Acceptable };
        let how = StyledLine::joined(count.into_iter().chain(ranking), "; ");
        let name = self.socket_name(socket);
        (!how.is_empty())
            .then(|| self.line(field(socket), say![name, " is ", voice.value(word), ": ", how]))
    }

    fn no_word(&self, socket: usize) -> StyledLine {
        let (voice, name) = (self.voice, self.socket_name(socket));
        let source = self.at(Field::Is(socket)).chain(self.at(Field::Among(socket))).next();
        let verb = voice.program().verb_of(self.option).map(|verb| voice.program().verb(verb));
        match (source, verb.map(|verb| verb.sockets[socket].kind())) {
            _ if let Some(repeat) =
                self.repeats.iter().find(|it| it.word.is_some_and(|(at, _)| at == socket)) =>
            {
                let line = format!("any {name} would make it a repeat").into();
                StyledLine { link: self.repeat(repeat).link, ..line }
            }
            _ if self.rejected(socket).next().is_some() => {
                self.line(Field::Acceptable(socket), format!("no {name} is Acceptable"))
            }
            (Some(run), _) if matches!(run.result, Shown::Failed(_)) => {
                say![format!("no {name}: "), voice.why(run)]
            }
            (None, Some(kind)) => {
                let knows = say![voice.does(self.actor, "knows"), " of no ", kind.label()];
                self.line(Field::Among(socket), say![format!("no {name}: "), knows])
            }
            (run, _) => {
                let line =
                    say![format!("no {name}: it gave "), run.map(|it| voice.shown(&it.result))];
                line.leading_to(run.map_or(self.place(Reply::verb), |it| voice.place_of(it.script)))
            }
        }
    }

    fn rejected(&self, socket: usize) -> impl Iterator<Item = StyledLine> {
        let rejected = self.at(Field::Acceptable(socket)).filter(|run| !is_true(run));
        rejected.map(|run| say!["not ", self.voice.value(run.candidate), ": ", self.voice.why(run)])
    }
}

pub(crate) fn is_true(run: &Run) -> bool {
    run.result == Shown::Value(Value::Bool(true))
}
