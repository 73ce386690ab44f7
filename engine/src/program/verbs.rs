//! Verbs, Habits, Roles and Options, compiled.

use std::sync::Arc;

use indexmap::IndexMap;

use super::audiences::VerbAudience;
use super::builder::Builder;
use super::reuse::ReuseCache;
use super::texts::Voice;
use super::{Conversation, OnceRule, Problem};
use crate::clock::Minute;
use crate::ids::{ActorId, OptionId, RoleId, VerbId};
use crate::let_scripts;
use crate::script::{Precondition, Script, Usage, builtins};
use crate::template::Templates;
use crate::world::{
    Field, FieldPath, Habit, ItemKind, Model, Onlookers, PlayedBy, Reply, Role, Travel, Type, Verb,
    Wait, WordChoice, WordKind,
};

#[derive(Debug)]
pub(crate) struct VerbRule {
    pub sockets: Vec<WordKind>,
    pub object: Option<usize>,
    /// The first two Stage sockets.
    pub destination: Option<usize>,
    pub origin: Option<usize>,
    pub audience: VerbAudience,
    pub at_once: bool,
    pub prepare: u32,
    pub takes: u32,
    /// Minutes for which a due Plan waits.
    pub waits: u32,
    pub hijackable: bool,
    pub occupies_object: bool,
    pub in_passing: bool,
    pub duplicate_plans: bool,
    pub preparing_occupies: bool,
    pub travel: Travel,
    pub once: Option<Arc<OnceRule>>,
    pub abort_if: Option<Script>,
    pub consequences: Arc<[Script]>,
    pub expected: Option<Arc<[Script]>>,
    pub roles: Vec<RoleId>,
    pub voices: Vec<Voice>,
    pub conversation: Option<Box<Conversation>>,
}

#[derive(Debug)]
pub(crate) struct HabitRule {
    pub role: RoleId,
    /// The only Actor whom it can fit, if its condition begins by naming her.
    pub only_actor: Option<ActorId>,
    pub automatic: bool,
    /// Whether following it spends it: for everyone, or with `is_per_actor` for her alone.
    pub once: bool,
    pub is_per_actor: bool,
    pub from_minute: Minute,
}

#[derive(Debug)]
pub(crate) struct RoleRule {
    pub place: FieldPath,
    pub played_by: PlayedBy,
    pub open_to: Onlookers,
    pub non_exclusive: bool,
    pub demands_answer: bool,
    pub assume_if: Option<Script>,
    pub precondition: Precondition,
    pub feels: Vec<Script>,
    pub options: Vec<OptionId>,
}

#[derive(Debug)]
pub(crate) struct OptionRule {
    pub place: FieldPath,
    pub role: RoleId,
    /// None to do nothing.
    pub verb: Option<VerbId>,
    /// It names a Verb that does not exist, and so is never valid.
    pub is_broken: bool,
    pub hijacks: bool,
    pub once: Option<Arc<OnceRule>>,
    pub only_if: Option<Script>,
    pub inclination: Option<Script>,
    pub cause: Option<Script>,
    /// One for each socket.
    pub words: Vec<WordRule>,
}

impl RoleRule {
    /// A Role with no condition, feelings or Options.
    pub(super) fn blank(place: FieldPath) -> Self {
        Self {
            place,
            played_by: PlayedBy::Anyone,
            open_to: Onlookers::Any,
            non_exclusive: false,
            demands_answer: false,
            assume_if: None,
            precondition: Precondition::default(),
            feels: Vec::new(),
            options: Vec::new(),
        }
    }
}

impl OptionRule {
    /// An Option to do nothing, which is always open.
    pub(super) fn blank(place: FieldPath, role: RoleId) -> Self {
        Self {
            place,
            role,
            verb: None,
            is_broken: false,
            hijacks: false,
            once: None,
            only_if: None,
            inclination: None,
            cause: None,
            words: Vec::new(),
        }
    }
}

#[derive(Debug)]
pub(crate) enum WordRule {
    Is(Script),
    Choose {
        kind: WordKind,
        among: Option<Script>,
        acceptable: Option<Script>,
        desirable: Option<Script>,
    },
}

impl Builder<'_> {
    /// Compiles each Verb as a section of its own, or reuses it from the previous Program.
    pub(super) fn verbs(
        &mut self,
        verbs: &[Arc<Verb>],
    ) -> (Vec<Arc<VerbRule>>, Vec<Arc<Templates>>) {
        let verbs = verbs.iter().enumerate().map(|(index, verb)| {
            let item = ItemKind::Verb.at(index);
            if let Some(cache @ &ReuseCache { program, .. }) = self.cache
                && let Some(section) = cache.whole_section(item, self.counts())
            {
                self.share_section(program, section);
                return (program.verbs[index].clone(), program.templates[index].clone());
            }
            self.reusable = self.cache.map_or(&[], |cache| cache.scripts_of_verb(index));
            let place = item.field(Field::Name);
            let compiled = (self.verb_rule(place, verb).into(), self.templates(place, verb).into());
            self.reusable = &[];
            self.end_section();
            compiled
        });
        verbs.unzip()
    }

    pub(super) fn habits(&mut self, habits: &[Arc<Habit>]) -> Vec<HabitRule> {
        let rules = habits.iter().enumerate().filter_map(|(index, habit)| {
            let_scripts!(Habit { role } = &**habit);
            let place = ItemKind::Habit.at(index).field(Field::Name).in_role(0);
            let role = self.role(place, role)?;
            self.check_habit(place, habit);
            Some(HabitRule {
                role,
                only_actor: self.roles[role].precondition.named_actor(),
                automatic: habit.automatic,
                once: habit.once || habit.once_each,
                is_per_actor: habit.once_each && !habit.once,
                from_minute: Minute::saturating_add_unsigned(0, habit.from_minute),
            })
        });
        rules.collect()
    }

    /// Warns of the settings of a Role that mean something only in reply to an Event.
    fn check_habit(&mut self, place: FieldPath, habit: &Habit) {
        let Some(role) = self.world.role_body(&habit.role) else { return };
        let mut warn = |place: FieldPath, field: Field, message: &str| {
            self.warn(place.with(field), message)
                .hint(format!("Take `{}` off it.", field.info().name));
        };
        if habit.once && habit.once_each {
            let place = place.item.field(Field::Name);
            warn(place, Habit::once_each, "this does nothing: the Habit happens once in all");
        }
        if matches!(role.open_to, Onlookers::HalfNoticed | Onlookers::Told) {
            warn(place, Role::open_to, "nobody assumes this Habit: it has no Event to learn of");
        }
        // A shared Role or Option may need the rest where a Verb uses it.
        if habit.role.shared.is_some() {
            return;
        }
        let mut idle = |place, field, why| warn(place, field, &format!("this does nothing: {why}"));
        if role.non_exclusive {
            idle(place, Role::non_exclusive, "all the Habits that fit are weighed");
        }
        let is_never_asked =
            habit.automatic || role.played_by == PlayedBy::Fate || role.options.is_empty();
        if role.demands_answer == Some(true) && is_never_asked {
            idle(place, Role::demands_answer, "the player is never offered this Habit");
        }
        for (index, _) in role.options.iter().enumerate().filter(|(_, option)| option.hijacks) {
            idle(place.in_option(index), Reply::hijacks, "a Habit has no Event to hijack");
        }
    }

    fn verb_rule(&mut self, place: FieldPath, verb: &Verb) -> VerbRule {
        // `Self::templates` compiles each template that `Wording` lists.
        let_scripts! { Verb {
            abort_if, consequences, expected, roles, text: _, menu_text: _, clause_text: _,
            half_text: _, heard_text: _, voices, conversation,
        } = verb }
        self.check_sockets(place, verb);
        self.clamp_to_unit(place.with(Verb::importance), "its importance", verb.importance);
        let settings = &self.world.settings;
        let mut stages =
            (0..verb.sockets.len()).filter(|&at| verb.sockets[at].kind() == WordKind::Stage);
        let (destination, origin) = (stages.next(), stages.next());
        let mut travel = verb.travel;
        if matches!(travel, Travel::Departs | Travel::Arrives) && destination.is_none() {
            self.error(place.with(Verb::travel), "a Verb that travels needs a destination")
                .hint("Add a Stage socket.");
            travel = Travel::Stays;
        }
        let roles = roles.iter().enumerate();
        VerbRule {
            sockets: verb.sockets.iter().map(|socket| socket.kind()).collect(),
            object: verb.object(),
            destination,
            origin,
            audience: self.verb_audience(place.with(Verb::audience), verb),
            at_once: verb.prepare.is_none(),
            prepare: verb.prepare.unwrap_or(0),
            takes: verb.takes,
            waits: if let Wait::Minutes(minutes) = verb.wait() { minutes } else { u32::MAX },
            hijackable: verb.hijackable,
            occupies_object: verb.occupies_object,
            in_passing: verb.is_in_passing(),
            duplicate_plans: verb.duplicate_plans.unwrap_or(settings.duplicate_plans),
            preparing_occupies: (verb.preparing_occupies)
                .unwrap_or(settings.preparing_occupies || travel == Travel::Arrives),
            travel,
            once: verb.once.as_ref().map(|it| self.once(place.with(Verb::once), verb, it).into()),
            abort_if: self.script(place.with(Verb::abort_if), abort_if),
            consequences: self.effects(place.with(Verb::consequences), consequences).into(),
            expected: expected
                .as_ref()
                .map(|effects| self.effects(place.with(Verb::expected), effects).into()),
            roles: roles
                .filter_map(|(index, role)| self.role(place.in_role(index), role))
                .collect(),
            voices: self.voices(place, voices),
            conversation: self
                .conversation(place.with(Verb::conversation), conversation)
                .map(Box::new),
        }
    }

    fn check_sockets(&mut self, place: FieldPath, verb: &Verb) {
        for (index, socket) in verb.sockets.iter().enumerate() {
            let (place, name) = (place.with(Verb::sockets.at(index)), socket.name());
            let mut members = builtins().filter(|it| it.usage == Usage::Member && it.name == name);
            if verb.socket(name) != Some(index) {
                self.error(place, format!("another socket is also called “{name}”"))
                    .hint("Rename one of them.");
            } else if members.any(|member| member.parameters[0].1.admits(Type::Event)) {
                let message =
                    format!("`this.{name}` means the Event's own {name}, and not this socket");
                self.warn(place, message).hint("Rename the socket.");
            }
        }
    }

    fn role(&mut self, place: FieldPath, role: &Role) -> Option<RoleId> {
        let Some(body) = self.world.role_body(role) else {
            self.missing_shared(place, "Role", &role.shared, &self.world.shared_roles);
            return None;
        };
        if role.shared.is_some() {
            self.check_link(place, role, body.shared.is_some());
        }
        let id = RoleId::new(self.roles.len());
        let_scripts!(Role { assume_if, feels, options } = body);
        let options = options.iter().enumerate();
        let assume_if = self.script(place.with(Role::assume_if), assume_if);
        let rule = RoleRule {
            place,
            played_by: body.played_by,
            open_to: body.open_to,
            non_exclusive: body.non_exclusive,
            demands_answer: (body.demands_answer).unwrap_or(
                self.world.settings.demands_answer && place.item.kind != ItemKind::Habit,
            ),
            precondition: assume_if.as_ref().map(Script::precondition).unwrap_or_default(),
            assume_if,
            feels: self.effects(place.with(Role::feels), feels),
            options: options
                .filter_map(|(index, option)| self.option(place.in_option(index), id, option))
                .collect(),
        };
        self.roles.push(rule.into());
        Some(id)
    }

    fn option(&mut self, place: FieldPath, role: RoleId, option: &Reply) -> Option<OptionId> {
        let place = place.with(Reply::verb);
        let Some(body) = self.world.option_body(option) else {
            self.missing_shared(place, "Option", &option.shared, &self.world.shared_options);
            return None;
        };
        if option.shared.is_some() {
            self.check_link(place, option, body.shared.is_some());
        }
        let_scripts!(Reply { only_if, words, inclination, cause } = body);
        let verb = self.verb(place, body.verb.as_deref());
        self.planned = verb;
        let rule = OptionRule {
            place,
            role,
            verb,
            is_broken: verb.is_none() && body.verb.is_some(),
            hijacks: body.hijacks,
            once: verb.zip(body.once.as_ref()).map(|(verb, once)| {
                self.once(place.with(Reply::once), &self.world.verbs[verb], once).into()
            }),
            only_if: self.script(place.with(Reply::only_if), only_if),
            words: verb
                .map_or_else(Vec::new, |verb| self.words(place, &self.world.verbs[verb], words)),
            inclination: self.script(place.with(Reply::inclination), inclination),
            cause: self.script(place.with(Reply::cause), cause),
        };
        self.planned = None;
        self.options.push(rule.into());
        Some(OptionId::new(self.options.len() - 1))
    }

    pub(super) fn words(
        &mut self,
        place: FieldPath,
        verb: &Verb,
        words: &IndexMap<String, WordChoice>,
    ) -> Vec<WordRule> {
        let mut choices = vec![None; verb.sockets.len()];
        for (name, choice) in words {
            match verb.socket(name) {
                Some(socket) => {
                    if choices[socket].replace(choice).is_some() {
                        let socket = verb.sockets[socket].name();
                        let message = format!("“{socket}” is filled twice, and the last counts");
                        self.warn(place, message).hint("In the world's file, remove one.");
                    }
                }
                None => {
                    let message = format!("“{}” has no socket “{name}”", verb.name);
                    let problem = Problem::error(place, message)
                        .hint("Remove these words, or add the socket.");
                    self.unknown_name(problem, name, verb.sockets.iter().map(|it| it.name()));
                }
            }
        }
        let sockets = choices.into_iter().zip(&verb.sockets).enumerate();
        let rules = sockets.map(|(at, (choice, socket))| {
            let (kind, mut script) =
                (socket.kind(), |field, source| self.script(place.with(field), source));
            let any_word =
                WordRule::Choose { kind, among: None, acceptable: None, desirable: None };
            match choice {
                None => any_word,
                Some(WordChoice::Is(source)) => {
                    script(Field::Is(at), source).map_or(any_word, WordRule::Is)
                }
                Some(WordChoice::Choose { among, acceptable, desirable }) => WordRule::Choose {
                    kind,
                    among: script(Field::Among(at), among),
                    acceptable: script(Field::Acceptable(at), acceptable),
                    desirable: script(Field::Desirable(at), desirable),
                },
            }
        });
        rules.collect()
    }

    fn missing_shared<T>(
        &mut self,
        place: FieldPath,
        kind: &str,
        key: &Option<String>,
        shared: &IndexMap<String, T>,
    ) {
        let key = key.as_deref().unwrap_or_default();
        let problem = Problem::error(place, format!("no shared {kind} “{key}”"));
        self.unknown_name(problem, key, shared.keys().map(String::as_str));
    }

    /// Warns of what a hand-edited file gives beside a link to a shared Role or Option, and of a
    /// shared one that is itself a link. Neither has any effect.
    fn check_link<T: Model + Default>(&mut self, place: FieldPath, link: &T, is_chained: bool) {
        let own = link.changed_fields(&T::default()).into_iter().map(|field| field.info().name);
        for name in own.filter(|name| !matches!(*name, "name" | "shared" | "notes")) {
            self.warn(place, format!("its own `{name}` is ignored, since it is shared"))
                .hint("In the world's file, move it to the shared one, or take `shared` off.");
        }
        if is_chained {
            self.warn(place, "what it shares has a `shared` of its own, which is ignored")
                .hint("In the world's file, link to the last one directly.");
        }
    }
}
