//! Lies and belief. Each test sets a few deeds and tellings going in `tests/worlds/hearsay.ron`.

mod cases;
mod mistakes;
mod oracle;
mod properties;
mod wording;

use crate::prelude::*;

#[derive(Clone)]
struct House(World);

impl House {
    fn new() -> Self {
        Self(stories::world("hearsay"))
    }

    fn habit(mut self, minute: u32, role: Role) -> Self {
        let habit = Habit {
            once: true,
            automatic: true,
            from_minute: minute as _,
            role,
            ..Habit::default()
        };
        self.0.habits.push(habit.into());
        self
    }

    /// Fate brings about some effects.
    fn at(self, minute: u32, effects: &[&str]) -> Self {
        let feels = effects.iter().map(|&it| it.into()).collect();
        self.habit(minute, Role { played_by: PlayedBy::Fate, feels, ..Role::default() })
    }

    /// An Actor does a deed, with a script for each of its words.
    fn does(self, minute: u32, actor: &str, verb: &str, words: &[&str]) -> Self {
        let sockets = &self.0.verbs.iter().find(|it| it.name == verb).unwrap().sockets;
        let words = sockets.iter().zip(words);
        let words =
            words.map(|(socket, &word)| (socket.name().into(), WordChoice::Is(word.into())));
        let option = Reply { verb: Some(verb.into()), words: words.collect(), ..Reply::default() };
        let assume_if = format!("me == {actor}");
        self.habit(minute, Role { assume_if, options: vec![option], ..Role::default() })
    }

    fn trusting_by_view(mut self) -> Self {
        self.0.settings.credence = "1 + view(me, candidate).Trusted".into();
        self
    }

    /// Nobody is robbed twice.
    fn robbing_once(mut self) -> Self {
        let rob = self.0.verbs.iter_mut().find(|it| it.name == "rob").unwrap();
        Arc::make_mut(rob).once = Some(Once { per: vec!["object".into()], ..Once::default() });
        self
    }

    fn play(self) -> Story {
        let story = stories::play(self.0);
        assert_eq!(story.record().failures, []);
        story
    }
}

#[track_caller]
fn check(story: &Story, conditions: &[&str]) {
    for condition in conditions {
        stories::assert_holds(story, condition);
    }
}

/// Who assumed a Role, in order.
fn took(story: &Story, role: &str) -> Vec<String> {
    let reactions = story.record().reactions.iter();
    let of_role = reactions.filter(|it| story.program().role_name(it.role) == role);
    of_role.map(|it| story.name(it.actor).into_owned()).collect()
}
