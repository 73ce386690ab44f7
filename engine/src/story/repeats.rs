//! "How often": keeping a deed from being planned or performed again.

use rustc_hash::FxHashMap;

use super::{Agent, StoryState};
use crate::ids::{ActorId, EventId, OptionId};
use crate::luck::Purpose;
use crate::perception::Grasp;
use crate::program::{OnceRule, Program};
use crate::record::{Note, Repeat};
use crate::script::Packed;
use crate::state::{Key, Origin, Plan, Sentence, State};

/// A deed that counts as done, and its Event unless it is only planned.
type Precedent<'s> = (&'s Sentence, Option<EventId>);

impl OnceRule {
    /// Whether a sentence would repeat a deed, as far as its words are filled in.
    fn matches(&self, sentence: &Sentence, deed: &Sentence) -> bool {
        let mut filled = self.sockets.iter().take_while(|&&socket| socket < sentence.words.len());
        sentence.verb == deed.verb
            && (!self.per_subject || sentence.subject == deed.subject)
            && filled.all(|&socket| sentence.word(socket) == deed.word(socket))
    }

    /// The Events that a sentence would repeat, latest first.
    fn repeated_events(&self, state: &State, sentence: &Sentence) -> impl Iterator<Item = EventId> {
        let (history, index) = (&state.history, state.history.index());
        let subject = self.per_subject.then(|| (Key::Head, sentence.subject.into()));
        let words = self.sockets.iter().map(|&socket| (Key::Socket, sentence.word(socket)));
        let keys = [(Key::Head, sentence.verb.into())].into_iter().chain(subject).chain(words);
        let chains = keys.filter_map(|(key, word)| index.having(key, word));
        let shortest = chains.min_by_key(|chain| chain.length).unwrap_or_default();
        let is_recent = move |&event: &EventId| {
            let ago = state.facts.minute.abs_diff(history[event].sentence.minute);
            self.again_after.is_none_or(|minutes| ago < minutes)
        };
        let recent = index.latest_first(shortest).take_while(is_recent);
        recent.filter(move |&event| self.matches(sentence, &history[event].sentence))
    }
}

impl<'a> Agent<'a> {
    /// The deeds that the draft would repeat, as far as it is filled in.
    fn precedents(&mut self, once: &OnceRule, limit: usize) -> Vec<Precedent<'a>> {
        let (me, state, draft) = (self.me(), self.state, &self.scratch.draft);
        // The player's menu must not give away what others have done.
        let is_menu =
            state.facts.protagonist == Some(me) && !matches!(self.dice.purpose, Purpose::Story);
        let is_known = |&event: &EventId| {
            state.history.grasp(event, me) > Some(Grasp::Vague)
                || state.found_done.contains(&(me, event))
        };
        let events = once.repeated_events(state, draft).filter(|it| !is_menu || is_known(it));
        let plans = state.plans[me].iter().map(|plan| &plan.sentence);
        let plans = plans.filter(|plan| once.again_after != Some(0) && once.matches(draft, plan));
        let events = events.map(|event| (&state.history[event].sentence, Some(event)));
        let found: Vec<_> = events.chain(plans.map(|plan| (plan, None))).take(limit).collect();
        self.scratch.is_time_dependent |= once.again_after.is_some() && !found.is_empty();
        found
    }

    fn note_repeat(&mut self, word: Option<Packed>, (earlier, event): Precedent<'_>) {
        self.note(|agent| {
            let word = word.map(|word| (agent.scratch.draft.words.len(), word.value()));
            Note::Repeats(Repeat { word, earlier: earlier.clone(), event })
        });
    }

    /// Whether the Option that has just been drafted would be a repeat, whatever its words.
    #[inline(never)]
    pub(super) fn is_spent(&mut self, once: &OnceRule) -> bool {
        let precedent = once.sockets.is_empty().then(|| self.precedents(once, 1).pop()).flatten();
        precedent.inspect(|&it| self.note_repeat(None, it)).is_some()
    }

    /// Drops the candidates from `first` on that would make a repeat, if the draft's next socket is
    /// the last that "How often" goes by.
    #[inline(never)]
    pub(super) fn drop_repeats(&mut self, once: &OnceRule, first: usize) {
        let socket = self.scratch.draft.words.len();
        if once.sockets.last() != Some(&socket) {
            return;
        }
        // Reversed, so that the latest Event is the one that stays.
        let precedents = self.precedents(once, usize::MAX).into_iter().rev();
        let by_word: FxHashMap<Packed, _> =
            precedents.map(|it| (it.0.word(socket).into(), it)).collect();
        for word in self.scratch.candidates.split_off(first) {
            match by_word.get(&word) {
                Some(&precedent) => self.note_repeat(Some(word), precedent),
                None => self.scratch.candidates.push(word),
            }
        }
    }

    /// Drops the candidates for an earlier socket after which only repeats are left. Scripts fill
    /// sockets without going back, and would otherwise pick the same dead end every time.
    #[inline(never)]
    pub(super) fn drop_dead_ends(&mut self, option: OptionId, once: &OnceRule, first: usize) {
        let socket = self.scratch.draft.words.len();
        let Some(&last) = once.sockets.last().filter(|&&last| last > socket) else { return };
        let later = &self.program.options[option].words[socket + 1..=last];
        if !once.sockets.contains(&socket)
            && !later.iter().any(|rule| rule.dependencies().contains(socket))
        {
            return;
        }
        let mut considered = 0;
        for word in self.scratch.candidates.split_off(first) {
            self.scratch.draft.words.push(word.value());
            let precedent = self.precedents(once, 1).pop();
            let precedent = precedent.filter(|_| self.is_dead_end(option, &mut considered));
            self.scratch.draft.words.truncate(socket);
            match precedent {
                Some(precedent) => self.note_repeat(Some(word), precedent),
                None => self.scratch.candidates.push(word),
            }
        }
    }
}

impl StoryState {
    /// The Event that a Plan would repeat, if its "How often" rules that out.
    #[inline]
    pub(super) fn repeated_by(&self, program: &Program, plan: &Plan) -> Option<EventId> {
        let once = match plan.origin {
            Origin::Option(option) => program.once_of(option),
            // A traveller always arrives.
            Origin::Journey => None,
            _ => program.verbs[plan.sentence.verb].once.as_deref(),
        };
        once?.repeated_events(&self.state, &plan.sentence).next()
    }

    /// Whether the Habit at a position happens once, and has for this Actor.
    #[inline]
    pub(super) fn is_habit_spent(&self, program: &Program, habit: usize, actor: ActorId) -> bool {
        let spent_by = &self.agenda.spent_by;
        self.agenda.spent_habits[habit]
            || (!spent_by.is_empty() && spent_by.contains(&(program.habits[habit].role, actor)))
    }

    pub(super) fn spend_habit(&mut self, program: &Program, habit: usize, actor: ActorId) {
        let rule = &program.habits[habit];
        if rule.is_per_actor {
            self.agenda.spent_by.insert((rule.role, actor));
        } else {
            self.agenda.spent_habits[habit] = true;
        }
    }
}
