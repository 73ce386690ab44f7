//! Compiles a world: resolves names, checks scripts and lists problems.
//!
//! Building one never fails. What is broken is left out, or fails where it runs, and the rest plays.

mod audiences;
mod belief;
mod builder;
mod claim_names;
mod conversation;
mod doors;
mod endings;
mod functions;
mod layout;
mod once;
mod problem;
mod reuse;
mod rules;
mod scopes;
mod sections;
mod start;
mod suggestions;
mod texts;
mod ties;
mod times;
mod timetable;
mod verbs;
mod words;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

pub(crate) use audiences::{AudienceRule, VenueRule, WitnessRule};
pub use conversation::Conversation;
pub(crate) use endings::EndingRule;
pub(crate) use once::OnceRule;
pub use problem::{Problem, Remedy, Severity};
pub(crate) use rules::Rules;
pub use ties::GivenTies;
pub(crate) use timetable::{AppointmentRule, Timetable};
pub(crate) use verbs::{HabitRule, OptionRule, RoleRule, VerbRule, WordRule};

use self::reuse::ReuseCache;
use self::sections::Section;
use crate::ids::{OptionId, PropId, RoleId, ScriptId, TraitId, VerbId};
use crate::script::{self, Analysis, Builtin, Environment, Reference, Scope, Script, Vocabulary};
use crate::state::{Facts, Sentence};
use crate::syntax::Name;
use crate::template::{self, Template, Templates};
use crate::world::{Content, FieldPath, Item, ItemKind, Reply, Role, Wording, World};

/// A compiled world. It never changes, so any number of stories can share one.
#[derive(Debug)]
pub struct Program {
    env: Environment,
    vocabulary: Arc<Vocabulary>,
    problems: Vec<Problem>,
    /// The index in `problems` of the first lint.
    first_lint: usize,
    /// What comes before the Verbs, then each Verb, then the rest.
    sections: Vec<Arc<Section>>,
    pub(crate) rules: Rules,
    pub(crate) verbs: Vec<Arc<VerbRule>>,
    /// By Verb.
    pub(crate) templates: Vec<Arc<Templates>>,
    /// The values of text Traits that have marks in them, by their owners.
    pub(crate) trait_templates: FxHashMap<(Item, TraitId), Template>,
    pub(crate) roles: Vec<Arc<RoleRule>>,
    pub(crate) options: Vec<Arc<OptionRule>>,
    /// It is empty in a world with no "How often".
    once_by_option: Vec<Option<Arc<OnceRule>>>,
    /// Worked out when it is first asked for.
    options_by_verb: OnceLock<Vec<Vec<OptionId>>>,
    pub(crate) habits: Vec<HabitRule>,
    pub(crate) endings: Vec<EndingRule>,
    pub(crate) timetable: Timetable,
    /// How many of the Roles, and of the Options, at the end of their lists stand for appointments.
    scheduled_deeds: usize,
    pub(crate) audiences: Vec<AudienceRule>,
    pub(crate) initial_values: Vec<Option<Script>>,
    /// The Props that go wherever a condition is met.
    pub(crate) conditional_props: Vec<(PropId, Script)>,
    /// The facts at the start, before `build_layout` adds containment.
    start_without_layout: Arc<Facts>,
}

impl Deref for Program {
    type Target = Environment;

    fn deref(&self) -> &Environment {
        &self.env
    }
}

impl Program {
    /// Compiles a world. Any number of stories, on any threads, can share the result.
    pub fn new(world: impl Into<Arc<World>>) -> Arc<Self> {
        Self::with_lints(&world.into(), None, |_, _| Vec::new())
    }

    /// Compiles a world, reusing what still holds of the Program from before an edit.
    ///
    /// `lints` gives further warnings. It need look only at the things for which its second argument
    /// is true, since the rest keep the warnings that they had.
    #[doc(hidden)]
    pub fn with_lints(
        world: &Arc<World>,
        before_edit: Option<&Self>,
        lints: impl FnOnce(&Self, &dyn Fn(Item) -> bool) -> Vec<Problem>,
    ) -> Arc<Self> {
        let mut cache = before_edit.and_then(|program| ReuseCache::new(program, world));
        let mut program = builder::build(world, cache.as_ref());
        // Code depends on whether there is a layout, which is known only once all has been checked.
        if let Some(cache) = &mut cache
            && cache.program.start.layout.is_some() != program.start.layout.is_some()
        {
            cache.can_reuse_code = false;
            program = builder::build(world, Some(cache));
        }
        let is_untouched = |item| cache.as_ref().is_some_and(|cache| cache.is_untouched(item));
        let mut lint_problems = lints(&program, &|item| !is_untouched(item));
        let old = cache.iter().flat_map(|it| &it.program.problems[it.program.first_lint..]);
        let still_holds = |it: &&Problem| is_untouched(it.place.item) && it.remedy.is_none();
        lint_problems.extend(old.filter(still_holds).cloned());
        lint_problems
            .sort_by_key(|warning| (warning.place.item, warning.place.role, warning.place.option));
        program.problems.extend(lint_problems);
        Arc::new(program)
    }

    /// Errors first, and then warnings.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether any problem is an error.
    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(|problem| problem.severity == Severity::Error)
    }

    /// The thing of this kind and name. Fate counts as an Actor.
    pub fn find(&self, kind: ItemKind, name: &str) -> Option<Item> {
        self.vocabulary.find(kind, name)
    }

    /// The built-in that a call names, unless one of the author's functions takes its place.
    pub fn builtin_called(&self, name: &Name) -> Option<&'static Builtin> {
        self.vocabulary.builtin_called(name)
    }

    /// What a script in a field can see, and what it must give.
    pub fn scope(&self, place: FieldPath) -> Scope {
        scopes::scope_at(&self.world, &self.vocabulary, place)
    }

    /// Checks a text as if it were the script or template in a field.
    pub fn analyse(&self, place: FieldPath, source: &str) -> Analysis {
        let scope = self.scope(place);
        if place.field.content() == Content::Conversation {
            return conversation::compile(&self.world, &self.vocabulary, &scope, source, &mut 0).1;
        }
        self.analyse_in(&scope, source)
    }

    /// Checks a script or template in a scope.
    pub fn analyse_in(&self, scope: &Scope, source: &str) -> Analysis {
        if scope.in_template {
            return template::compile(&self.world, &self.vocabulary, scope, source, &mut 0).1;
        }
        self.compile(scope, source).analysis
    }

    pub(crate) fn compile(&self, scope: &Scope, source: &str) -> script::Compiled {
        script::compile(&self.world, &self.vocabulary, scope, source)
    }

    /// Every reference to one of the author's things or sockets in a script or template.
    pub fn references(&self) -> impl Iterator<Item = (FieldPath, Reference)> {
        let scripts = self.sections.iter().flat_map(|section| &section.scripts);
        scripts.flat_map(|script| script.references.iter().map(|&it| (script.place, it)))
    }

    /// The things that scripts and fields refer to, with repeats. Faster than [`Self::references`].
    pub fn referenced_items(&self) -> impl Iterator<Item = Item> {
        self.sections.iter().flat_map(|section| &section.referenced_items).copied()
    }

    /// Whether any script or text uses a built-in list of Traits, such as `moods`.
    pub fn lists_traits_with(&self, builtin: &str) -> bool {
        self.sections.iter().any(|section| section.trait_lists.contains(&builtin))
    }

    /// Each script that tells something or makes a claim, and where it is.
    pub fn scripts_that_tell(&self) -> impl Iterator<Item = (FieldPath, &str)> {
        let scripts = self.sections.iter().filter(|it| it.tells).flat_map(|it| &it.scripts);
        scripts.filter(|script| script.tells).map(|script| (script.place, &*script.source))
    }

    /// The field that a script is in.
    pub fn script_path(&self, script: ScriptId) -> FieldPath {
        let before = self.sections.partition_point(|it| it.end.scripts <= script.index());
        let section = &self.sections[before];
        section.scripts[script.index() - section.start.scripts].place
    }

    /// The id under which the failures of one of a Verb's texts are recorded, unless it is blank.
    pub(crate) fn template_id(&self, sentence: &Sentence, wording: Wording) -> Option<ScriptId> {
        let section = self.section_of_verb(sentence.verb.index());
        let mut voices = self.verbs[sentence.verb].voices.iter();
        let voice = voices.find(|it| it.actor == sentence.subject && wording == Wording::Text);
        let field = voice.map_or(wording.field(), |voice| voice.field);
        let position = section.scripts.iter().position(|it| it.place.field == field)?;
        Some(ScriptId::new(section.start.scripts + position))
    }

    fn section_of_verb(&self, index: usize) -> &Arc<Section> {
        &self.sections[1 + index]
    }

    /// Every use of a Role.
    pub fn role_ids(&self) -> impl Iterator<Item = RoleId> + use<> {
        RoleId::up_to(self.roles.len() - self.scheduled_deeds)
    }

    /// Every use of an Option.
    pub fn option_ids(&self) -> impl Iterator<Item = OptionId> + use<> {
        OptionId::up_to(self.options.len() - self.scheduled_deeds)
    }

    /// Where a Role is written.
    pub fn role_path(&self, role: RoleId) -> FieldPath {
        self.roles[role].place
    }

    /// Where an Option is written.
    pub fn option_path(&self, option: OptionId) -> FieldPath {
        self.options[option].place
    }

    /// What a Role says, following its link if it is shared.
    pub fn role(&self, role: RoleId) -> Option<&Role> {
        self.world.role_body(self.world.role_at(self.role_path(role))?)
    }

    /// What an Option says, following its link if it is shared.
    pub fn option(&self, option: OptionId) -> Option<&Reply> {
        self.world.option_at(self.option_path(option))
    }

    /// The Role of each Habit.
    pub fn habit_roles(&self) -> impl Iterator<Item = RoleId> {
        self.habits.iter().map(|habit| habit.role)
    }

    /// The Verb with which Fate opens the story.
    pub fn opening(&self) -> Option<VerbId> {
        self.rules.opening
    }

    /// The Verbs that happen without an Option: the opening, the ending, departure and arrival.
    pub fn system_verbs(&self) -> [Option<VerbId>; 4] {
        [self.rules.opening, self.rules.ending, self.rules.departure, self.rules.arrival]
    }

    /// A Verb's Roles, in order.
    pub fn roles_of(&self, verb: VerbId) -> &[RoleId] {
        &self.verbs[verb].roles
    }

    /// A Role's Options, in order.
    pub fn options_of(&self, role: RoleId) -> &[OptionId] {
        &self.roles[role].options
    }

    /// The Options that plan a Verb.
    pub fn options_planning(&self, verb: VerbId) -> &[OptionId] {
        let by_verb = self.options_by_verb.get_or_init(|| {
            let mut by_verb = vec![Vec::new(); self.verbs.len()];
            for option in self.option_ids() {
                self.verb_of(option).into_iter().for_each(|verb| by_verb[verb].push(option));
            }
            by_verb
        });
        &by_verb[verb]
    }

    /// The Role that offers an Option.
    pub fn role_of(&self, option: OptionId) -> RoleId {
        self.options[option].role
    }

    /// The Verb that an Option plans.
    pub fn verb_of(&self, option: OptionId) -> Option<VerbId> {
        self.options[option].verb
    }

    /// An Option's own limit on repeats, or else its Verb's.
    #[inline]
    pub(crate) fn once_of(&self, option: OptionId) -> Option<&OnceRule> {
        self.once_by_option.get(option.index())?.as_deref()
    }
}
