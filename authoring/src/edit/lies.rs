//! Adding a lie in one step: a variable that names it, and a Habit by which it is told.

use std::sync::{Arc, LazyLock};

use greenroom_engine::belief::Verdict;
use greenroom_engine::clock::{Clock, Minute};
use greenroom_engine::script::{Scope, Shown, quote_name};
use greenroom_engine::story::Bindings;
use greenroom_engine::syntax::{self, BinaryOp, Expr, ExprKind};
use greenroom_engine::value::Value;
use greenroom_engine::world::{
    Habit, Item, ItemKind, Once, Reply, Role, Type, Variable, Verb, WordChoice,
};
use greenroom_engine::{Detail, Luck, Program, Story, World, weave};

use super::names::{fresh_item_name, same_name};
use super::quick_fix::add_role_for_told;
use super::{Pack, fresh_name};
use crate::moments;

static STOCK: LazyLock<World> = LazyLock::new(|| {
    greenroom_engine::file::from_ron(include_str!("lie_verbs.ron")).expect("lie_verbs.ron parses")
});

/// The stock Verbs by which a lie is told, and by which the player checks one.
const DECLARE: &str = "declare";
const ASK_ABOUT: &str = "ask about";

#[derive(Clone, Debug, PartialEq)]
pub struct Lie {
    /// What menus are to call it.
    pub name: String,
    pub teller: String,
    pub subject: String,
    pub predicate: Predicate,
    pub is_denial: bool,
    pub listener: Listener,
    /// What the teller says. If it is blank, the wording is made from the claim.
    pub own_words: String,
    /// Whether the player may ask anyone about whatever she has heard.
    pub can_be_checked: bool,
}

/// What a lie says of its Subject.
#[derive(Clone, Debug, PartialEq)]
pub enum Predicate {
    WasAt(Occasion),
    /// Whatever is none is left unsaid.
    Did {
        verb: String,
        words: Vec<Option<String>>,
        occasion: Option<Occasion>,
    },
}

/// A place and a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Occasion {
    pub stage: String,
    pub minute: Minute,
}

impl Predicate {
    fn occasion(&self) -> Option<&Occasion> {
        match self {
            Self::WasAt(occasion) => Some(occasion),
            Self::Did { occasion, .. } => occasion.as_ref(),
        }
    }
}

/// Whom the teller tells, as soon as they meet.
#[derive(Clone, Debug, PartialEq)]
pub enum Listener {
    Actor(String),
    Everyone,
    /// The author will have it told, in a conversation for instance.
    Nobody,
}

/// A lie that a world holds in a variable.
pub struct NamedLie<'w> {
    pub variable: Item,
    pub name: &'w str,
    pub teller: &'w str,
    /// The Habit by which she tells it, if any.
    pub habit: Option<Item>,
    /// The Verb that the Habit plans, if its conversation has her own words.
    pub speech: Option<Item>,
}

/// The variables that start as an account, and that an Actor has a Habit of telling or that are
/// named after her.
pub fn named_lies(world: &World) -> impl Iterator<Item = NamedLie<'_>> {
    let variables = world.variables.iter().enumerate();
    let accounts = variables.filter(|(_, it)| it.holds == Type::Event && !it.initial.is_empty());
    accounts.filter_map(|(index, variable)| {
        let (name, cast) = (&*variable.name, || world.names(ItemKind::Actor));
        let variable = ItemKind::Variable.at(index);
        let is_news = |word: &WordChoice| match word {
            WordChoice::Is(script) if script.contains(name) => {
                syntax::parse(script).0.expr.is_some_and(|it| name_in(&it) == Some(name))
            }
            _ => false,
        };
        let by_habit = world.habits.iter().enumerate().find_map(|(at, habit)| {
            let option = habit.role.options.iter().find(|it| it.words.values().any(is_news))?;
            let condition = syntax::parse(&habit.role.assume_if).0.expr?;
            let who = equated_with_me(&condition)?;
            let teller = cast().find(|it| same_name(it, who))?;
            let mut verbs = world.items(ItemKind::Verb).zip(&world.verbs);
            let planned = verbs.find(|(_, verb)| Some(&verb.name) == option.verb.as_ref());
            let speech = planned.filter(|(_, verb)| !verb.conversation.is_empty()).map(|it| it.0);
            Some(NamedLie { variable, name, teller, habit: Some(ItemKind::Habit.at(at)), speech })
        });
        let is_owner =
            |actor: &&str| name.strip_prefix(actor).is_some_and(|it| it.starts_with(['\'', '’']));
        let by_name = |teller| NamedLie { variable, name, teller, habit: None, speech: None };
        by_habit.or_else(|| cast().find(is_owner).map(by_name))
    })
}

fn name_in(expr: &Expr) -> Option<&str> {
    if let ExprKind::Name(name) = &expr.kind { Some(&name.text) } else { None }
}

/// The name that `me` must equal for a condition to hold.
fn equated_with_me(condition: &Expr) -> Option<&str> {
    let ExprKind::Binary(op, left, right) = &condition.kind else { return None };
    match (op, name_in(left), name_in(right)) {
        (BinaryOp::And, ..) => equated_with_me(left).or_else(|| equated_with_me(right)),
        (BinaryOp::Equal, Some("me"), who) | (BinaryOp::Equal, who, Some("me")) => who,
        _ => None,
    }
}

impl Lie {
    /// Who but its teller knows better, as one story begins. None if it is about a later time, or
    /// cannot be worked out.
    pub fn who_knows_better(&self, program: Arc<Program>) -> Option<Vec<String>> {
        if self.predicate.occasion().is_some_and(|it| it.minute >= 0) {
            return None;
        }
        let mut story = Story::new(program.clone(), Luck::Seed(0), Detail::Narrated);
        story.play_backstory();
        let scope = Scope { gives: Some(Type::Event), ..Scope::default() };
        let run = story.evaluate(&scope, &self.script(program.clock()), &Bindings::default())?;
        let Shown::Value(Value::Event(claim)) = run.result else { return None };
        let sure = story.facts().cast().filter(|&actor| {
            matches!(story.weigh_account(actor, claim).verdict, Verdict::Certain(it) if !it.affirms())
        });
        let names = sure.map(|actor| program.name(actor).into_owned());
        Some(names.filter(|name| *name != self.teller).collect())
    }

    /// "Col's alibi", "Bess's story 2".
    pub fn likely_name(&self, world: &World) -> String {
        let noun = match self.predicate {
            _ if self.is_denial => "denial",
            Predicate::WasAt(_) if self.subject == self.teller => "alibi",
            _ => "story",
        };
        fresh_name(&format!("{}'s {noun}", self.teller), |name| {
            world.names(ItemKind::Variable).any(|it| same_name(it, name))
        })
    }

    fn script(&self, clock: Clock) -> String {
        let subject = quote_name(&self.subject);
        let there_and_then = |it: &Occasion| {
            format!("{}, {}", quote_name(&it.stage), moments::script(clock, it.minute))
        };
        let claim = match &self.predicate {
            Predicate::WasAt(occasion) => {
                format!("was_at({subject}, {})", there_and_then(occasion))
            }
            Predicate::Did { verb, words, occasion } => {
                let words = words.iter().map(|it| it.as_deref().map_or("none".into(), quote_name));
                let parts: Vec<_> = [subject, quote_name(verb)].into_iter().chain(words).collect();
                let deed = format!("claim({})", parts.join(", "));
                match occasion {
                    Some(occasion) => format!("placed({deed}, {})", there_and_then(occasion)),
                    None => deed,
                }
            }
        };
        if self.is_denial { format!("denial({claim})") } else { claim }
    }

    pub fn add_to(&self, world: &mut World, clock: Clock) {
        let (name, initial) = (self.name.clone(), self.script(clock));
        world
            .variables
            .push(Variable { name, holds: Type::Event, initial, ..Variable::default() }.into());
        if let (Predicate::Did { verb, .. }, false) = (&self.predicate, self.is_denial) {
            add_role_for_told(world, verb);
        }
        let needs_asking = self.can_be_checked && own_copy(world, ASK_ABOUT).is_none();
        let own_verb = self.own_verb(world);
        let needs_declaring = self.listener != Listener::Nobody
            && own_verb.is_none()
            && own_copy(world, DECLARE).is_none();
        let mut stock = STOCK.clone();
        if !needs_asking {
            stock.habits.clear();
            stock.verbs.retain(|verb| needs_declaring && verb.name == DECLARE);
        }
        stock.verbs.extend(own_verb.clone().map(Arc::new));
        if !stock.verbs.is_empty() {
            *world = Pack::new(&stock).fit(world).add().world;
        }
        let verb = own_verb.as_ref().or_else(|| own_copy(world, DECLARE));
        if let Some(habit) = verb.and_then(|verb| self.habit(world, verb)) {
            world.habits.push(Arc::new(habit));
        }
    }

    /// A Verb that tells it in the teller's words. They are a conversation, which can be given replies.
    fn own_verb(&self, world: &World) -> Option<Verb> {
        let words = self.own_words.trim();
        if words.is_empty() || self.listener == Listener::Nobody {
            return None;
        }
        let is_quoted = words.starts_with(['"', '“', '‘', '„', '«']) || words.ends_with(['"', '”']);
        let speech = if is_quoted { words.into() } else { format!("“{words}”") };
        Some(Verb {
            name: fresh_item_name(world, ItemKind::Verb, &format!("give {}", self.name)),
            text: "{subject} turns to {object}.".into(),
            consequences: Vec::new(),
            conversation: format!("{}\n~ tell_all(subject, news)", weave::escape(&speech)),
            ..stock_verb(DECLARE).clone()
        })
    }

    fn habit(&self, world: &World, verb: &Verb) -> Option<Habit> {
        let (teller, news) = (quote_name(&self.teller), quote_name(&self.name));
        let (assume_if, object) = match &self.listener {
            Listener::Nobody => return None,
            Listener::Actor(name) => {
                let listener = quote_name(name);
                (format!("me == {teller} and notices(me, {listener})"), WordChoice::Is(listener))
            }
            Listener::Everyone => {
                let acceptable =
                    format!("notices(me, candidate) and not knows_of(candidate, {news})");
                let (among, desirable) = (String::new(), String::new());
                (format!("me == {teller}"), WordChoice::Choose { among, acceptable, desirable })
            }
        };
        let option = Reply {
            verb: Some(verb.name.clone()),
            inclination: "0.5".into(),
            words: [("object".into(), object), ("news".into(), WordChoice::Is(news))].into(),
            once: Some(Once {
                per: [Once::SUBJECT, "object", "news"].map(Into::into).into(),
                again_after: None,
            }),
            ..Reply::default()
        };
        let is_taken = |name: &str| world.names(ItemKind::Habit).any(|it| same_name(it, name));
        let name = fresh_name(&format!("tell {}", self.name), is_taken);
        Some(Habit {
            role: Role { name, assume_if, options: vec![option], ..Role::default() },
            ..Habit::default()
        })
    }
}

fn stock_verb(name: &str) -> &'static Verb {
    STOCK.verb(name).expect("lie_verbs.ron has each Verb named here")
}

/// The world's copy of a stock Verb, which is numbered if something else had its name.
fn own_copy<'w>(world: &'w World, name: &str) -> Option<&'w Verb> {
    let stock = stock_verb(name);
    let is_copy = |verb: &&Verb| {
        let number = verb.name.strip_prefix(&stock.name).map(str::trim);
        verb.sockets == stock.sockets
            && number.is_some_and(|it| it.bytes().all(|it| it.is_ascii_digit()))
    };
    world.verbs.iter().map(Arc::as_ref).find(is_copy)
}
