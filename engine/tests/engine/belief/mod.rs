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

    fn habit(mut self, from_minute: u32, role: Role) -> Self {
        let habit = Habit { once: true, automatic: true, from_minute, role, ..Habit::default() };
        self.0.habits.push(habit.into());
        self
    }

    fn played_by(mut self, player: &str) -> Self {
        self.0.protagonist = Some(player.into());
        self
    }

    /// An Actor is the player, and from some minute on has a Verb on her menu.
    fn offers_player(mut self, from_minute: u32, player: &str, verb: &str, words: &str) -> Self {
        let role = offering(player, verb, words);
        self.0.habits.push(Habit { role, from_minute, ..Habit::default() }.into());
        self.played_by(player)
    }

    fn verb_mut(&mut self, name: &str) -> &mut Verb {
        Arc::make_mut(self.0.verbs.iter_mut().find(|it| it.name == name).unwrap())
    }

    /// Fate brings about some effects.
    fn at(self, minute: u32, effects: &[impl ToString]) -> Self {
        let feels = effects.iter().map(ToString::to_string).collect();
        self.habit(minute, Role { played_by: PlayedBy::Fate, feels, ..Role::default() })
    }

    /// An Actor does a deed, with a script for each of its words.
    fn does(self, minute: u32, actor: &str, verb: &str, words: &[&str]) -> Self {
        let sockets = self.0.verb(verb).unwrap().sockets.iter().zip(words);
        let words = sockets.map(|(socket, word)| format!("{:?}: Is({word:?}),", socket.name()));
        let role = offering(actor, verb, &words.collect::<String>());
        self.habit(minute, role)
    }

    fn trusting_by_view(mut self) -> Self {
        self.0.settings.credence = "1 + view(me, candidate).Trusted".into();
        self
    }

    /// Nobody is robbed twice.
    fn robbing_once(mut self) -> Self {
        self.verb_mut("rob").once = Some(Once { per: vec!["object".into()], ..Once::default() });
        self
    }

    fn play(self) -> Story {
        let story = stories::play(self.0);
        assert_eq!(story.record().failures, []);
        story
    }
}

/// A Role in which an Actor has one Option. `words` are as in a world's file.
fn offering(actor: &str, verb: &str, words: &str) -> Role {
    parse_role(&format!(
        r#"Role(assume_if: "me == {actor}", options: [Option(verb: "{verb}", words: {{{words}}})])"#
    ))
}

/// Who assumed a Role, in order.
fn took(story: &Story, role: &str) -> Vec<String> {
    let reactions = story.record().reactions.iter();
    let of_role = reactions.filter(|it| story.program().role_name(it.role) == role);
    of_role.map(|it| story.name(it.actor).into_owned()).collect()
}
