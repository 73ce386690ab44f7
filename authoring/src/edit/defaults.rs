//! What a new socket, Role or Option starts with.

use std::sync::Arc;

use greenroom_engine::World;
use greenroom_engine::prose::suggests_object;
use greenroom_engine::script::quote_name;
use greenroom_engine::world::{Once, PlayedBy, Reply, Role, Socket, Verb, WordChoice, WordKind};

use super::fresh_name;
use super::names::fresh_role_name;
use crate::conjuncts::conjuncts;

/// The condition of a new Habit. With none, the whole cast would act on it whenever they were idle.
pub const DEFAULT_HABIT_CONDITION: &str = "me == protagonist or chance(0.1)";

/// The usual ways of being involved in an Event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Involvement {
    Object,
    Subject,
    Bystander,
    Anyone,
}

impl Involvement {
    pub const ALL: [Self; 4] = [Self::Object, Self::Subject, Self::Bystander, Self::Anyone];

    pub fn label(self) -> &'static str {
        match self {
            Self::Object => "the object",
            Self::Subject => "the Subject",
            Self::Bystander => "a bystander",
            Self::Anyone => "anyone",
        }
    }

    /// A Role for it, unless the Verb has no object to play one.
    pub fn role(self, verb: &Verb) -> Option<Role> {
        let (name, assume_if) = match self {
            Self::Object => {
                ("object", format!("me == {}", word_of_this(actor_sockets(verb).next()?)))
            }
            Self::Subject => ("Subject", "me == this.subject".into()),
            Self::Bystander => {
                let named = std::iter::once("subject").chain(actor_sockets(verb));
                let tests: Vec<_> =
                    named.map(|name| format!("me != {}", word_of_this(name))).collect();
                ("bystander", tests.join(" and "))
            }
            Self::Anyone => ("witness", String::new()),
        };
        Some(Role { name: fresh_role_name(verb, name), assume_if, ..Role::default() })
    }
}

/// Where a new Role goes: above the first that would always be taken in its place, or else last.
pub fn position_for_role(world: &World, verb: &Verb, new: &Role) -> usize {
    let Some(new) = world.role_body(new) else { return verb.roles.len() };
    let hides =
        |earlier: &Role| earlier.excludes(new) && implies(&new.assume_if, &earlier.assume_if);
    let hiding = verb.roles.iter().position(|role| world.role_body(role).is_some_and(hides));
    hiding.unwrap_or(verb.roles.len())
}

/// Whether a condition demands all that another does. Not if either cannot be read.
fn implies(condition: &str, other: &str) -> bool {
    let both = conjuncts(condition).zip(conjuncts(other));
    both.is_some_and(|(demands, others)| others.iter().all(|it| demands.contains(it)))
}

/// Leaves a new Verb its object only if its name asks for one.
pub fn fit_object_to_name(verb: &mut Verb) {
    if !suggests_object(&verb.name) {
        verb.sockets.clear();
        verb.audience = Verb::default().audience;
    }
}

fn actor_sockets(verb: &Verb) -> impl Iterator<Item = &str> {
    verb.sockets.iter().filter(|socket| socket.kind() == WordKind::Actor).map(Socket::name)
}

/// The script for the word in a socket of the Event replied to: `this.object`.
pub fn word_of_this(socket: &str) -> String {
    format!("this.{}", socket_in_script(socket))
}

/// `subject` and `object` mean the same as the built-in words, and need no backticks.
pub(super) fn socket_in_script(socket: &str) -> String {
    if matches!(socket, "subject" | "object") { socket.into() } else { quote_name(socket) }
}

/// A socket with a name that suits its kind and that the Verb does not have yet.
pub fn new_socket(verb: &Verb, kind: WordKind) -> Socket {
    let wanted = match kind {
        WordKind::Actor if actor_sockets(verb).next().is_none() => "object",
        WordKind::Actor => "other",
        WordKind::Prop => "item",
        WordKind::Stage => "place",
        WordKind::Verb => "deed",
        WordKind::Trait => "quality",
        WordKind::Quantifier => "amount",
        WordKind::Event => "news",
    };
    let is_taken = |name: &str| verb.sockets.iter().any(|socket| socket.name() == name);
    let name = fresh_name(wanted, |name| is_taken(&name.replace(' ', "_")));
    Socket::new(kind, name.replace(' ', "_"))
}

/// An Option to plan a Verb, with the likely word in each socket. `answered` is the Verb whose Role
/// offers it. A Habit has none, and lets each Actor do it once unless it is the player's alone.
pub fn new_option(world: &World, answered: Option<&Verb>, role: &Role, planned: &str) -> Reply {
    let sockets = world.verb(planned).map_or(&[][..], |verb| &verb.sockets);
    let mut unused = answered.map(|verb| available_words(world, verb, role)).unwrap_or_default();
    let mut has_object = false;
    let mut words = indexmap::IndexMap::new();
    for socket in sockets {
        let is_object =
            socket.kind() == WordKind::Actor && !std::mem::replace(&mut has_object, true);
        let namesake = unused.iter().position(|(known, _)| known == socket).filter(|_| !is_object);
        let alike = || unused.iter().position(|(known, _)| known.kind() == socket.kind());
        let choice = match (namesake.or_else(alike), socket.kind()) {
            (Some(at), _) => WordChoice::Is(unused.remove(at).1),
            // It is done to someone who is there, but may be about anyone.
            (None, WordKind::Actor) if is_object && role.played_by == PlayedBy::Cast => {
                WordChoice::acceptable("candidate != me and notices(me, candidate)")
            }
            (None, WordKind::Actor) => WordChoice::acceptable("candidate != me"),
            (None, WordKind::Stage) => WordChoice::acceptable("candidate != me.stage"),
            (None, _) => continue,
        };
        words.insert(socket.name().into(), choice);
    }
    let players =
        world.protagonist.iter().map(|name| quote_name(name)).chain(["protagonist".into()]);
    let mut is_hers = players.map(|name| format!("me == {name}"));
    let is_limited = answered.is_none() && !is_hers.any(|it| implies(&role.assume_if, &it));
    let has_limit = world.verb(planned).is_some_and(|verb| verb.once.is_some());
    let once = (is_limited && !has_limit).then(once_each);
    Reply { verb: Some(planned.into()), once, words, ..Reply::default() }
}

fn once_each() -> Once {
    Once { per: vec![Once::SUBJECT.into()], again_after: None }
}

/// Takes the limit that [`new_option`] gives off the Habits' Options that plan a Verb. It would hide
/// the limit that the Verb is about to be given.
pub fn drop_default_limits(world: &mut World, verb: &str) {
    let has_default =
        |option: &Reply| option.verb.as_deref() == Some(verb) && option.once == Some(once_each());
    for habit in world.habits.iter_mut().filter(|it| it.role.options.iter().any(has_default)) {
        let options = Arc::make_mut(habit).role.options.iter_mut();
        options.filter(|option| has_default(option)).for_each(|option| option.once = None);
    }
}

/// The words of the Event that a reply could reuse, with their scripts. The Actor herself and Fate
/// are left out.
fn available_words(world: &World, verb: &Verb, role: &Role) -> Vec<(Socket, String)> {
    let condition: String = role.assume_if.split_whitespace().collect();
    let is_me = |word: &str| {
        let word: String = word.split_whitespace().collect();
        condition.contains(&format!("me=={word}")) || condition.contains(&format!("{word}==me"))
    };
    let fates = [&world.settings.opening, &world.settings.ending];
    let is_fates = fates.iter().any(|name| name.as_ref() == Some(&verb.name));
    let subject = (!is_fates).then(|| Socket::Actor("subject".into()));
    let sockets = subject.iter().chain(&verb.sockets);
    let words = sockets.map(|socket| (socket.clone(), word_of_this(socket.name())));
    let others = words.filter(|(_, word)| !is_me(word));
    others.chain([(Socket::Event(String::new()), "this".into())]).collect()
}

/// Makes an Option plan the Verb of `fresh`, keeping its words for the sockets that both Verbs have.
pub fn replan(world: &World, option: &mut Reply, fresh: Reply) {
    let verb_of = |option: &Reply| world.verb(option.verb.as_ref()?);
    let (old, new) = (verb_of(option), verb_of(&fresh));
    let mut words = fresh.words;
    // Where the old Verb is missing, a socket's name is all that there is to go by.
    let sockets = new.iter().flat_map(|verb| &verb.sockets);
    for socket in sockets.filter(|socket| old.is_none_or(|old| old.sockets.contains(socket))) {
        words.extend(option.words.shift_remove_entry(socket.name()));
    }
    if option.verb.is_none() || fresh.verb.is_none() {
        option.once = fresh.once;
    }
    if let Some((once, verb)) = option.once.as_mut().zip(new) {
        once.per.retain(|name| name == Once::SUBJECT || verb.socket(name).is_some());
    }
    (option.verb, option.words) = (fresh.verb, words);
}
