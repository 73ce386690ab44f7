//! The sample puts perception to work.

use super::*;

/// Whether someone hears a confession from a hiding place, and whether she then passes it on.
fn eavesdropping(mut story: Story) -> [bool; 2] {
    let mut overheard = Vec::new();
    loop {
        match story.step() {
            Step::Choice => story.let_stand_in_choose(StandIn::Random),
            Step::Over => break,
            Step::Turn(event, listener) => {
                let (history, scene) = (story.history(), story.facts().space().unwrap());
                if story.program().name(history[event].sentence.verb) == "confess"
                    && scene.hiding_place(listener).is_some()
                    && learnt(&story, event, &story.program().name(listener)) == "sound, Whole"
                {
                    overheard.push((event, listener));
                }
            }
            _ => {}
        }
    }
    let is_passed_on = |&(event, listener)| {
        let mut learnings = story.facts().cast().map(|actor| story.history().learnt(event, actor));
        learnings.any(|it| matches!(it, Some(Learnt::Told(teller, _)) if teller == listener))
    };
    [!overheard.is_empty(), overheard.iter().any(is_passed_on)]
}

#[test]
fn in_the_letter_someone_hidden_overhears_a_secret_and_passes_it_on() {
    const STORIES: u64 = 100;
    let text = include_str!("../../../../samples/the-letter.ron");
    let program = program(ron(text));
    let story = |seed| Story::new(program.clone(), Luck::Seed(seed), Detail::Bare);
    let outcomes: Vec<_> = (0..STORIES).map(|seed| eavesdropping(story(seed))).collect();
    let [overheard, passed_on] =
        [0, 1].map(|at| outcomes.iter().filter(|it| it[at]).count() as u64);
    assert!(passed_on >= STORIES / 7, "overheard in {overheard}, passed on in {passed_on}");
}
