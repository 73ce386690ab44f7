//! The compiler's state and main pass, and how it resolves names and lists problems.

use std::sync::Arc;

use super::problem::NewProblem;
use super::reuse::ReuseCache;
use super::scopes::scope_at;
use super::sections::{CheckedScript, Counts, Section};
use super::suggestions::Suggestions;
use super::{OptionRule, Problem, Program, RoleRule, Severity, VerbRule};
use crate::belief::BeliefRules;
use crate::ids::{ActorId, ScriptId, StageId, VerbId};
use crate::let_scripts;
use crate::script::{self, Analysis, Compiled, Environment, Script, VerbInfo, Vocabulary};
use crate::value::{Value, word_for};
use crate::world::{Field, FieldPath, Item, ItemKind, NOWHERE, Question, Settings, World};

pub(super) struct Builder<'w> {
    pub world: &'w World,
    pub vocabulary: &'w Vocabulary,
    pub problems: Vec<Problem>,
    suggestions: Suggestions,
    pub sections: Vec<Arc<Section>>,
    /// The current section.
    section: Section,
    pub cache: Option<&'w ReuseCache<'w>>,
    /// The Verb that is planned by the Option that is being compiled.
    pub planned: Option<VerbId>,
    /// The previous Program's checked scripts for the rest of the current Verb.
    pub reusable: &'w [Arc<CheckedScript>],
    pub roles: Vec<Arc<RoleRule>>,
    pub options: Vec<Arc<OptionRule>>,
    /// How many sets of variants the templates so far have.
    pub variants: usize,
}

pub(super) fn build(world: &Arc<World>, cache: Option<&ReuseCache<'_>>) -> Program {
    let vocabulary =
        cache.and_then(ReuseCache::vocabulary).unwrap_or_else(|| Vocabulary::new(world).into());
    let mut builder = Builder {
        world,
        vocabulary: &vocabulary,
        problems: Vec::new(),
        suggestions: Suggestions::default(),
        sections: Vec::new(),
        section: Section::default(),
        cache,
        planned: None,
        reusable: &[],
        roles: Vec::new(),
        options: Vec::new(),
        variants: 0,
    };
    let_scripts! { World {
        variables, functions, audiences, habits, verbs, endings, props, fate, actors, stages,
        timetable, questions, traits,
        settings, shared_roles: _, shared_options: _,
    } = &**world }
    builder.check_names();
    builder.check_start_time();
    let rules = builder.rules();
    let start_without_layout =
        cache.and_then(ReuseCache::start).unwrap_or_else(|| builder.start().into());
    let distances: Arc<[u32]> =
        cache.and_then(ReuseCache::distances).unwrap_or_else(|| builder.distances().into());
    let initial_values = builder.initial_values(variables);
    let functions = builder.functions(functions);
    let_scripts!(Settings { credence } = settings);
    let credence = builder.credence(credence, &functions);
    let audiences = builder.audiences(audiences);
    let habits = builder.habits(habits);
    builder.end_section();
    let (verbs, templates) = builder.verbs(verbs);
    builder.check_labels();
    let endings = builder.endings(endings);
    let trait_templates = builder.trait_templates(traits, fate, actors, props, stages);
    let timetable = builder.timetable(timetable, &distances);
    let mut start = start_without_layout.clone();
    let conditional_props = builder.build_layout(props, &mut start);
    builder.check_questions(questions);
    builder.end_section();
    let Builder { mut problems, sections, roles, options, .. } = builder;
    problems.sort_by_key(|problem| problem.severity);
    let info = |verb: &Arc<VerbRule>| VerbInfo {
        object: verb.object,
        destination: verb.destination,
        travel: verb.travel,
        expected: verb.expected.as_ref().unwrap_or(&verb.consequences).clone(),
    };
    let arrival_minutes = rules.arrival.map(|verb| verbs[verb].prepare);
    let in_use = credence.is_some() || sections.iter().any(|section| section.uses_belief);
    let arrival = arrival_minutes.unwrap_or(0);
    let belief = BeliefRules {
        in_use,
        verbs: super::belief::verb_facts(&verbs, &audiences, &start),
        longest_journey: distances.iter().max().map_or(0, |most| most.saturating_add(arrival)),
        distances: distances.clone(),
        stages: start.stages.len(),
        arrival,
        precision: world.settings.precision(),
    };
    let env = Environment {
        belief,
        credence,
        world: world.clone(),
        trait_bearers: world
            .traits
            .iter()
            .map(|it| script::ThingRange::new(it.of, &start))
            .collect(),
        start,
        clock: world.settings.clock(),
        distances,
        functions,
        verb_table: verbs.iter().map(info).collect(),
        arrival_minutes,
    };
    Program {
        options_by_verb: Default::default(),
        once_by_option: super::once::by_option(&options, &verbs),
        env,
        conditional_props,
        vocabulary,
        first_lint: problems.len(),
        problems,
        sections,
        rules,
        verbs,
        templates,
        trait_templates,
        roles,
        options,
        habits,
        endings,
        scheduled_deeds: timetable.rows.iter().filter(|row| row.deed.is_some()).count(),
        timetable,
        audiences,
        initial_values,
        start_without_layout,
    }
}

impl Builder<'_> {
    pub fn error(&mut self, place: FieldPath, message: impl Into<String>) -> NewProblem<'_> {
        NewProblem(self.problems.push_mut(Problem::error(place, message)))
    }

    pub fn warn(&mut self, place: FieldPath, message: impl Into<String>) -> NewProblem<'_> {
        NewProblem(self.problems.push_mut(Problem::warning(place, message)))
    }

    /// Lists a problem about an unknown name, with the closest of `known` as its fix.
    pub fn unknown_name<'n>(
        &mut self,
        problem: Problem,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) {
        self.problems.push(self.suggestions.add_to(problem, name, known));
    }

    /// Compiles the script in a field. A blank one gives `None`.
    pub fn script(&mut self, place: FieldPath, source: &str) -> Option<Script> {
        if source.is_empty() {
            return None;
        }
        let checked = self.cached_script(place, source).unwrap_or_else(|| {
            let Compiled { root, analysis, .. } = self.compile(place, source);
            CheckedScript::new(place, source, self.planned, root, &analysis)
        });
        let root = checked.root.clone();
        let mut script = Script::new(self.record_script(checked), root?);
        if let Field::Acceptable(socket) | Field::Desirable(socket) = place.field {
            script.socket = Some(socket);
        }
        Some(script)
    }

    fn cached_script(&mut self, place: FieldPath, source: &str) -> Option<Arc<CheckedScript>> {
        /// Scripts come in the same order as before, but an edit may have taken out a few.
        const MAX_SKIPPED: usize = 32;
        let at = self.reusable.iter().take(MAX_SKIPPED).position(|it| it.place == place)?;
        let (checked, cache) = (&self.reusable[at], self.cache?);
        self.reusable = &self.reusable[at + 1..];
        let is_valid = cache.is_untouched(place.item)
            || (*checked.source == *source
                && checked.planned == self.planned
                && cache.can_reuse(checked));
        is_valid.then(|| checked.clone())
    }

    /// Compiles each script of the list at a place.
    pub fn effects(&mut self, list: FieldPath, sources: &[String]) -> Vec<Script> {
        let places = (0..).map(|index| list.with(list.field.at(index)));
        places.zip(sources).filter_map(|(place, source)| self.script(place, source)).collect()
    }

    pub fn compile(&self, place: FieldPath, source: &str) -> Compiled {
        let scope = scope_at(self.world, self.vocabulary, place);
        script::compile(self.world, self.vocabulary, &scope, source)
    }

    /// Adds a script to the current section, lists its problems, and gives it an id.
    fn record_script(&mut self, checked: Arc<CheckedScript>) -> ScriptId {
        self.problems.extend_from_slice(&checked.problems);
        let id = ScriptId::new(self.counts().scripts);
        self.section.push(checked);
        id
    }

    /// The same for a template, a page or a function, whose code is kept elsewhere.
    pub fn record_analysis(&mut self, place: FieldPath, source: &str, of: &Analysis) -> ScriptId {
        self.record_script(CheckedScript::new(place, source, None, None, of))
    }

    pub fn counts(&self) -> Counts {
        Counts {
            scripts: self.section.start.scripts + self.section.scripts.len(),
            roles: self.roles.len(),
            options: self.options.len(),
            variants: self.variants,
        }
    }

    pub fn end_section(&mut self) {
        let end = self.counts();
        let section = std::mem::take(&mut self.section);
        self.add_section(section.finished(end));
    }

    /// Adds a section of an earlier program, and the Roles and Options that go with it.
    pub fn share_section(&mut self, program: &Program, section: &Arc<Section>) {
        let Section { start, end, .. } = **section;
        self.roles.extend_from_slice(&program.roles[start.roles..end.roles]);
        self.options.extend_from_slice(&program.options[start.options..end.options]);
        self.variants = end.variants;
        self.add_section(section.clone());
    }

    fn add_section(&mut self, section: Arc<Section>) {
        self.section.start = section.end;
        self.sections.push(section);
    }

    /// Whether any script so far needs the story to track containment.
    pub fn needs_layout(&self) -> bool {
        self.section.needs_layout || self.sections.iter().any(|section| section.needs_layout)
    }

    /// The thing that a field names. If there is none, that is a problem.
    pub fn find(&mut self, place: FieldPath, kind: ItemKind, name: &str) -> Option<Item> {
        let found = self.vocabulary.find(kind, name);
        self.section.referenced_items.extend(found);
        if found.is_none() {
            let (world, label) = (self.world, kind.label());
            let problem = Problem::error(place, format!("no {label} “{name}”"))
                .hint(format!("Create it, or choose another {label}."));
            self.unknown_name(problem, name, world.names(kind));
        }
        found
    }

    pub fn word(&mut self, place: FieldPath, kind: ItemKind, name: Option<&str>) -> Value {
        name.and_then(|name| self.find(place, kind, name)).map_or(Value::None, word_for)
    }

    pub fn actor(&mut self, place: FieldPath, name: Option<&str>) -> Option<ActorId> {
        self.word(place, ItemKind::Actor, name).actor().ok()
    }

    pub fn verb(&mut self, place: FieldPath, name: Option<&str>) -> Option<VerbId> {
        self.word(place, ItemKind::Verb, name).verb().ok()
    }

    /// The Stage that a field names, or else Nowhere.
    pub fn stage(&mut self, place: FieldPath, name: Option<&str>) -> StageId {
        let is_nowhere =
            |name: &str| name == NOWHERE && self.vocabulary.find(ItemKind::Stage, name).is_none();
        let name = name.filter(|name| !is_nowhere(name));
        self.word(place, ItemKind::Stage, name).stage().unwrap_or(StageId::NOWHERE)
    }

    /// The nearest number between -1 and 1. If that is not the number itself, it is a problem.
    pub fn clamp_to_unit(&mut self, place: FieldPath, what: &str, value: f32) -> f32 {
        if !(-1.0..=1.0).contains(&value) {
            self.error(place, format!("{what} is {value}, which is out of range"))
                .hint("It must lie between -1 and 1.");
        }
        if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) }
    }

    /// A question changes no story, so its mistakes are only warnings, and it turns nothing on.
    fn check_questions(&mut self, questions: &[Arc<Question>]) {
        let (first, uses_belief) = (self.problems.len(), self.section.uses_belief);
        for (index, question) in questions.iter().enumerate() {
            let_scripts!(Question { condition } = &**question);
            self.script(ItemKind::Question.at(index).field(Question::condition), condition);
        }
        self.section.uses_belief = uses_belief;
        self.problems[first..].iter_mut().for_each(|it| it.severity = Severity::Warning);
    }

    fn check_names(&mut self) {
        let world = self.world;
        for &kind in ItemKind::referenced() {
            for (index, name) in world.names(kind).enumerate() {
                let rivals = |other: &&Item| match (kind, other.kind) {
                    (ItemKind::Trait, ItemKind::Trait) => {
                        world.traits[index].of == world.traits[other.index].of
                    }
                    _ => {
                        other.kind == kind
                            || (kind, other.kind) == (ItemKind::Actor, ItemKind::Fate)
                    }
                };
                let place = kind.at(index).field(Field::Name);
                if self.vocabulary.items(name).iter().find(rivals) != Some(&place.item) {
                    self.error(place, format!("another {} is also called “{name}”", kind.label()))
                        .hint("Rename one: the name now always means the first.");
                } else if name.trim().is_empty() {
                    self.warn(place, format!("this {} has no name", kind.label()));
                }
            }
        }
    }
}
