//! Playing a Verb's conversation: running its lines, and making its choices.

use rustc_hash::FxHashSet;

use super::clock::Phase;
use super::line_text::LineText;
use super::question::Question;
use super::{Agent, Step, Story, StoryState};
use crate::ids::{ActorId, EventId, LineId};
use crate::program::Program;
use crate::record::{CutShort, LineWeighed, Note};
use crate::saving::{Codec, Json, Loaded, Pruned, Reader, Saved, Writer};
use crate::script::{Context, EventAccess, Packed};
use crate::state::{Ending, Origin, Reached, Sentence};
use crate::value::Failure;
use crate::weave::{ScriptKind, StepKind, Target};

/// How many choices scripts may make in a row in one conversation.
const MAX_RUNS: u32 = 1_000;

/// A conversation that is under way, or is waiting to begin.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conversation {
    /// The Event of its Verb.
    pub event: EventId,
    pub chooser: ActorId,
    /// Where it goes on. With none, it is over once its last lines have had their interruptions.
    pub at: Option<LineId>,
    /// The choices that the player is to be offered.
    pub open: Vec<LineId>,
    /// How often it has gone on since it began, or since she last chose.
    pub runs: u32,
    /// The author is trying it out: she makes every choice, and the story ends with it.
    pub is_trial: bool,
    /// It is a trial whose audience was not met to begin with.
    pub ignores_audience: bool,
    /// It is a trial in which every choice is open, whatever its conditions.
    pub ignores_conditions: bool,
}

impl Saved for Conversation {
    fn save(&self, to: &mut Writer) -> Json {
        // `ignores_conditions` is not saved, since only the author's trials set it.
        let Self {
            event,
            chooser,
            at,
            open,
            runs,
            is_trial,
            ignores_audience,
            ignores_conditions: _,
        } = self;
        let flags = (*runs, *is_trial, *ignores_audience);
        vec![(*event, *chooser, *at).save(to), open.save(to), flags.save(to)].into()
    }

    /// It outlives the deletion of a choice that was open.
    fn load(json: &Json, from: &Reader) -> Loaded<Self> {
        let ((event, chooser, at), mut open) = (Saved::load(&json[0], from)?, Vec::new());
        Pruned::restore(&mut open, &json[1], from)?;
        let (runs, is_trial, ignores_audience) = Saved::load(&json[2], from)?;
        Ok(Self { event, chooser, at, open, runs, is_trial, ignores_audience, ..Self::default() })
    }
}

impl Story {
    /// Plays a conversation alone, here and now, in place of whatever is under way. Whoever
    /// makes a choice, the player is asked.
    #[doc(hidden)]
    pub fn stage_conversation(&mut self, sentence: Sentence, ignores_conditions: bool) {
        let (program, run) = (&*self.program, &mut self.run);
        (run.question.is_open, run.long_wait, run.state.ending) = (false, None, None);
        run.phase = Phase::MinuteStart;
        run.agenda.news.clear();
        run.agenda.at_once.clear();
        run.agenda.conversations.clear();
        if ignores_conditions {
            run.state.history.reached.clear();
        }
        let stage = program.venue(&run.state.facts, &sentence);
        let event = run.state.history.enter(sentence, stage, Origin::Staged);
        run.begin_cycle(program, event, None);
        run.cycle.is_running = false;
        run.narrate(program, event);
        run.await_conversation(event);
        let ignores_audience = !run.has_audience(program, event);
        let talk = run.conversation();
        (talk.is_trial, talk.ignores_audience) = (true, ignores_audience);
        talk.ignores_conditions = ignores_conditions;
        // A blank page is over at once.
        talk.at = talk.at.filter(|line| program.conversation(line.verb()).is_some());
    }
}

impl StoryState {
    /// Has an Event's conversation begin after its reactions and the at-once replies.
    pub(super) fn await_conversation(&mut self, event: EventId) {
        let Sentence { subject: chooser, verb, .. } = self.state.history[event].sentence;
        let at = Some(LineId::new(verb, 0));
        self.agenda.conversations.push(Conversation { event, chooser, at, ..Default::default() });
    }

    /// The innermost conversation. One that interrupts another is played first.
    pub(super) fn conversation(&mut self) -> &mut Conversation {
        self.agenda.conversations.last_mut().expect("a conversation is under way")
    }

    /// Whether a conversation lets someone who is occupied perform an intended Plan: it does if
    /// she would be free by the time that its own Event is over.
    pub(super) fn may_interrupt(&self, program: &Program, actor: ActorId) -> bool {
        let state = &self.state.facts.actors[actor];
        let is_within = |talk: &Conversation| {
            let takes = program.verbs[self.state.history[talk.event].sentence.verb].takes;
            state.occupied_until <= self.now().saturating_add_unsigned(takes.max(1))
        };
        state.is_able()
            && state.journey.is_none()
            && self.agenda.conversations.iter().any(is_within)
    }

    /// Ends the innermost conversation, asks the player, or runs it up to its next choice.
    #[inline(never)]
    pub(super) fn continue_conversation(&mut self, program: &Program) -> Option<Step> {
        let talk = self.conversation().clone();
        let cut_short = talk.at.and_then(|_| self.why_cut_short(program, &talk));
        if let Some(why) = cut_short {
            self.record.note(|| Note::ConversationCutShort(talk.event, why));
        }
        let Some(start) = talk.at.filter(|_| cut_short.is_none()) else {
            self.agenda.conversations.pop();
            if talk.is_trial {
                self.state.ending.get_or_insert(Ending::Stopped);
                self.phase = Phase::Over;
            }
            return None;
        };
        if !talk.open.is_empty() {
            self.question = Question { is_open: true, actor: talk.chooser, ..Default::default() };
            self.end_wait(program);
            return None;
        }
        self.conversation().runs += 1;
        if talk.runs == MAX_RUNS {
            self.record.failed(program.step(start).0.id, Failure::EndlessConversation, &self.state);
            self.conversation().at = None;
            return None;
        }
        self.run_lines(program, talk.event, start).map(Step::Event)
    }

    fn why_cut_short(&mut self, program: &Program, talk: &Conversation) -> Option<CutShort> {
        let event = &self.state.history[talk.event];
        let mut speakers = [event.sentence.subject, talk.chooser].into_iter();
        let is_unable =
            |&it: &ActorId| it != ActorId::FATE && !self.state.facts.actors[it].is_able();
        if self.state.ending.is_some() && (!self.is_last_turn() || self.is_past_limit(program)) {
            Some(CutShort::StoryOver)
        } else if event.hijacked {
            Some(CutShort::Hijacked)
        } else if let Some(actor) = speakers.find(is_unable) {
            Some(CutShort::Unable(actor))
        } else {
            let has_audience = talk.ignores_audience || self.has_audience(program, talk.event);
            (!has_audience).then_some(CutShort::AudienceLost)
        }
    }

    fn has_audience(&mut self, program: &Program, event: EventId) -> bool {
        let (facts, sentence) = (&self.state.facts, &self.state.history[event].sentence);
        let (audience, stage) = (program.audience_of(sentence), program.venue(facts, sentence));
        let subject = sentence.subject;
        audience.unmet(program, facts, sentence, stage).is_none()
            && self.run_as(program, subject, event, |it| it.meets_condition(audience, stage))
    }

    /// Runs lines until someone has a choice to make. They are one Event, unless they say and do nothing.
    fn run_lines(&mut self, program: &Program, origin: EventId, start: LineId) -> Option<EventId> {
        let (page, verb) = (program.step(start).0, start.verb());
        let source = &program.verb(verb).conversation;
        let (mut text, mut witness_notes) = (None::<LineText>, Vec::new());
        // The jumps that have been taken since anything new was reached.
        let mut jumps = FxHashSet::default();
        let (mut at, mut resume) = (Some(start.step()), None);
        while let Some(position) = at {
            let (id, step) = (LineId::new(verb, position), &page.flow.steps[position]);
            let (line, code) = (&page.lines[step.line], &page.code[step.line]);
            let is_said = !matches!(line.script, Some((ScriptKind::Chooser, _)));
            let begins_event = match step.kind {
                StepKind::Choice { .. } => id == start,
                // A bare fallback says nothing.
                StepKind::Body if line.choice.is_some() => {
                    !line.text.range().is_empty() || !line.tags.is_empty()
                }
                StepKind::Body => is_said,
                _ => false,
            };
            if begins_event && text.is_none() {
                let first_note = self.begin_line_event(program, origin, start);
                witness_notes = self.record.notes.split_off(first_note);
                text = Some(LineText::new(self.cycle.event));
            }
            let is_remembered = matches!(step.kind, StepKind::Choice { .. })
                || (step.kind == StepKind::Gather
                    && line.gather.is_some_and(|it| it.label.is_some()));
            if is_remembered && self.reach(program, origin, id) {
                jumps.clear();
            }
            let chooser = self.conversation().chooser;
            at = step.next;
            match (&step.kind, &code.script, &mut text) {
                (StepKind::Gather | StepKind::Choice { .. }, ..) => {}
                (StepKind::Body, Some(script), _) if !is_said => {
                    let answer = self.run_as(program, chooser, origin, |agent| {
                        let actor = agent.answer(script)?.actor();
                        actor.map_err(|failure| agent.report_failure(script, failure)).ok()
                    });
                    self.conversation().chooser = answer.unwrap_or(chooser);
                }
                (StepKind::Body, script, Some(text)) => {
                    let is_effect = matches!(line.script, Some((ScriptKind::Effect, _)));
                    // Like Consequences, these read the whole of each Event.
                    self.scratch.event_access = EventAccess::All;
                    let effects = if is_effect { script.as_slice() } else { &[] };
                    self.run_effects(program, chooser, Some(text.event), effects);
                    self.scratch.event_access = EventAccess::Perceived;
                    self.make_announcements(program, text.event);
                    self.say(program, text, (page, step.line), source);
                }
                (StepKind::Body, ..) | (StepKind::Jump(Target::Broken), ..) => {}
                (&StepKind::Jump(target), ..) => {
                    if !self.run_as(program, chooser, origin, |it| it.holds(&code.jump_if)) {
                        continue;
                    }
                    at = if let Target::Step(to) = target { Some(to) } else { None };
                    if !jumps.insert(position) {
                        self.record.failed(page.id, Failure::LoopWithoutChoice, &self.state);
                        at = None;
                    }
                }
                (StepKind::Menu(choices), _, text) => {
                    text.iter_mut().for_each(|text| text.is_mid_sentence = false);
                    // An interruption, or news, may change what is open.
                    if !self.agenda.at_once.is_empty() || !self.agenda.news.is_empty() {
                        resume = Some(id);
                        break;
                    }
                    let is_asked = self.is_player(chooser) || self.conversation().is_trial;
                    let choices: Vec<_> = choices.iter().map(|&it| LineId::new(verb, it)).collect();
                    let ignores_conditions = self.conversation().ignores_conditions;
                    let (open, fallback) = self.run_as(program, chooser, origin, |agent| {
                        agent.weigh_lines(&choices, is_asked, ignores_conditions)
                    });
                    if open.is_empty() {
                        at = fallback.map(LineId::step).or(at);
                        continue;
                    }
                    resume = Some(if is_asked { id } else { open[0] });
                    self.conversation().open = if is_asked { open } else { Vec::new() };
                    break;
                }
            }
        }
        self.conversation().at = resume;
        let text = text?;
        self.record.notes.append(&mut witness_notes);
        Some(self.finish_text(program, text))
    }

    /// Enters the Event of some lines, and lets its witnesses learn of it, so that the lines' own
    /// effects know who hears them. Returns the position of the first note about the witnesses.
    fn begin_line_event(&mut self, program: &Program, origin: EventId, line: LineId) -> usize {
        let sentence =
            Sentence { cause: Some(origin), ..self.state.history[origin].sentence.clone() };
        let (plan, stage) =
            (self.new_plan_id(sentence.subject), program.venue(&self.state.facts, &sentence));
        let event = self.state.history.enter(sentence, stage, Origin::Line(line));
        self.record.note(|| Note::Performed(plan, event));
        if self.is_past_limit(program) {
            self.state.ending.get_or_insert(Ending::Limit);
        }
        let first_note = self.record.notes.len();
        self.begin_cycle(program, event, None);
        first_note
    }

    /// Remembers that the Subject and the object of an Event have reached a line. Says whether that is new.
    fn reach(&mut self, program: &Program, event: EventId, line: LineId) -> bool {
        let sentence = &self.state.history[event].sentence;
        let reached: Reached = (sentence.subject, program.object(sentence), line);
        self.state.history.reached.insert(reached)
    }
}

impl Agent<'_> {
    /// The open choices of a menu, or if nobody is asked, the one that `me` picks. Also the first
    /// open fallback.
    pub(super) fn weigh_lines(
        &mut self,
        choices: &[LineId],
        is_asked: bool,
        ignores_conditions: bool,
    ) -> (Vec<LineId>, Option<LineId>) {
        let (mut best, mut greatest, mut fallback) = (Vec::new(), -1.0, None);
        for &id in choices {
            let StepKind::Choice { is_fallback, inclination } = self.program.step(id).1.kind else {
                continue;
            };
            let is_forced = |why: &LineWeighed| {
                ignores_conditions && !is_fallback && matches!(why, LineWeighed::Closed)
            };
            if let Some(why) = self.why_closed(id).filter(|why| !is_forced(why)) {
                self.note(|_| Note::LineWeighed(id, why));
            } else if is_fallback {
                fallback = fallback.or(Some(id));
            } else if is_asked {
                best.push(id);
            } else {
                let weighed = self.weigh_line(id, inclination);
                self.note(|_| Note::LineWeighed(id, weighed));
                let LineWeighed::Inclination(score) = weighed else { continue };
                let precision = self.program.precision();
                if precision.beats(score, greatest) {
                    (best, greatest) = (vec![id], score);
                } else if !best.is_empty() && !precision.beats(greatest, score) {
                    best.push(id);
                }
            }
        }
        if !is_asked && best.len() > 1 {
            self.scratch.has_drawn = true;
            best = vec![best[self.dice.pick(best.len())]];
        }
        (best, fallback)
    }

    fn why_closed(&mut self, id: LineId) -> Option<LineWeighed> {
        let (page, step) = self.program.step(id);
        let sentence = &self.state.history[self.context(Context::This).event().ok()?].sentence;
        let key = (sentence.subject, self.program.object(sentence), id);
        if !page.lines[step.line].choice.as_ref()?.is_sticky
            && self.state.history.reached.contains(&key)
        {
            return Some(LineWeighed::Used);
        }
        let mut conditions = page.code[step.line].conditions.iter();
        conditions.any(|it| self.answer(it) != Some(Packed::TRUE)).then_some(LineWeighed::Closed)
    }

    fn weigh_line(&mut self, id: LineId, inclination: Option<usize>) -> LineWeighed {
        let code = &self.program.step(id).0.code;
        let script = inclination.and_then(|line| code[line].script.as_ref());
        let score = script.map_or(Some(0.0), |it| self.answer(it)?.number().ok());
        score.map_or(LineWeighed::Failed, LineWeighed::Inclination)
    }
}
