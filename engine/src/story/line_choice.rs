//! The player's choices in a conversation.

use super::{Choice, NotOnOffer, Story, StoryState};
use crate::ids::{ActorId, LineId};
use crate::luck::{Dice, Purpose};
use crate::names::normal_form;
use crate::program::Program;
use crate::prose::{Prose, Writer};
use crate::script::Context;
use crate::world::{NamedChoice, StandIn, WordKind};

impl Story {
    /// The choices of a conversation that the player is being offered. There is then nothing else.
    pub fn lines_on_offer(&self) -> &[LineId] {
        self.run.lines_on_offer()
    }

    /// How the player's menu words one of [those](Self::lines_on_offer).
    pub fn line_entry(&self, line: LineId) -> Prose {
        let Some(talk) = self.run.agenda.conversations.last() else { return Prose::default() };
        let (page, step) = self.program.step(line);
        let dice = self.run.dice(Purpose::Display, ActorId::FATE);
        let mut writer = Writer::new(&self.program, self.state(), dice, self.facts().protagonist);
        let [both, menu, _] = &page.code[step.line].text;
        writer.write_line(talk.event, [both, menu])
    }

    /// The line on offer that a choice names: by its name, or else by its text in the menu.
    pub(super) fn line_named(&self, choice: &NamedChoice) -> Option<LineId> {
        let verb = self.program.word(WordKind::Verb, choice.verb.as_ref()?)?.verb().ok()?;
        let name = normal_form(choice.line.as_ref()?.trim());
        // The number that tells equal texts apart may have changed with an edit further up.
        let numbered = name.rsplit_once(" #").filter(|(_, number)| number.parse::<u32>().is_ok());
        let reads = |text: &str| {
            let text = normal_form(text);
            text.split_whitespace().eq(name.split_whitespace())
                || numbered.is_some_and(|(stem, _)| text == stem)
        };
        let lines = || self.lines_on_offer().iter().copied().filter(|line| line.verb() == verb);
        lines()
            .find(|&line| self.program.line_name(line) == name)
            .or_else(|| lines().find(|&line| reads(&self.program.line_title(line))))
            .or_else(|| lines().find(|&line| reads(self.line_entry(line).as_str())))
    }
}

impl From<LineId> for Choice {
    fn from(line: LineId) -> Self {
        Self { verb: Some(line.verb()), line: Some(line), ..Self::default() }
    }
}

impl StoryState {
    pub(super) fn lines_on_offer(&self) -> &[LineId] {
        let talk = self.agenda.conversations.last().filter(|_| self.question.is_open);
        talk.map_or(&[], |talk| &talk.open)
    }

    pub(super) fn choose_line(&mut self, line: Option<LineId>) -> Result<(), NotOnOffer> {
        let line = line.filter(|line| self.lines_on_offer().contains(line)).ok_or(NotOnOffer)?;
        if self.record.narrates() {
            self.record.choices.push(line.into());
        }
        self.question.is_open = false;
        self.agenda.last_choice_minute = self.now();
        let talk = self.conversation();
        talk.open.clear();
        (talk.at, talk.runs) = (Some(line), 0);
        Ok(())
    }

    pub(super) fn let_stand_in_choose_line(&mut self, program: &Program, who: StandIn, dice: Dice) {
        let (mut open, mut dice) = (self.lines_on_offer().to_vec(), dice);
        if who == StandIn::Scripts {
            let event = self.conversation().event;
            let mut agent =
                super::Agent::new(program, &self.state, &mut self.scratch, &mut self.record, dice);
            agent.bind(Context::This, event);
            let (best, _) = agent.weigh_lines(&open, false, false);
            open = if best.is_empty() { open } else { best };
        }
        _ = self.choose_line(Some(open[dice.pick(open.len())]));
    }
}
