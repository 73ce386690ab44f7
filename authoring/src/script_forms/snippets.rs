//! Snippets for one spot in a script: the names in scope, and every built-in and
//! function with likely arguments.

use greenroom_engine::Program;
use greenroom_engine::ids::VerbId;
use greenroom_engine::script::{Builtin, Context, Scope, Shape, This, Usage, builtins, quote_name};
use greenroom_engine::syntax::{Name, SearchKind, quote_text};
use greenroom_engine::world::{Item, ItemKind, Trait, TraitKind, Type, WordKind};

use super::factors::NUMBER;
use super::splice::compose;
use crate::edit::word_of_this;

/// The kinds of thing that a script can name outright, but for variables and functions.
const THINGS: [(ItemKind, Type); 6] = [
    (ItemKind::Actor, Type::Actor),
    (ItemKind::Prop, Type::Prop),
    (ItemKind::Stage, Type::Stage),
    (ItemKind::Verb, Type::Verb),
    (ItemKind::Trait, Type::Trait),
    (ItemKind::Quantifier, Type::Quantifier),
];

/// An expression, ready to be written.
#[derive(Clone, Debug)]
pub(super) struct Snippet {
    pub text: String,
    pub gives: Type,
    pub origin: Origin,
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    /// A context word, a socket, a parameter or a search's item.
    Local,
    Thing(Item),
    Variable,
    Trait(&'static str),
    Tie,
    View,
    /// A built-in or a function that asks about the story.
    Story {
        is_settable: bool,
    },
    Search,
    /// A pure operation on its arguments.
    Operation,
}

impl Snippet {
    pub fn new(text: impl Into<String>, gives: Type, origin: Origin) -> Self {
        Self { text: text.into(), gives, origin, help: String::new() }
    }

    pub fn help(self, help: &str) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Itself and whose member it is, neither of which is a likely thing to compare it with.
    pub fn with_owner(&self) -> [String; 2] {
        [&*self.text, self.text.rsplit_once('.').map_or("", |(owner, _)| owner)].map(Into::into)
    }

    pub fn is_settable(&self) -> bool {
        match self.origin {
            Origin::Variable | Origin::View => true,
            Origin::Trait(_) => self.gives != Type::Text,
            Origin::Tie => !matches!(self.gives, Type::List(_)),
            Origin::Story { is_settable } => is_settable,
            _ => false,
        }
    }
}

pub(super) fn trait_label(definition: &Trait) -> &'static str {
    match (definition.kind, WordKind::from(definition.of)) {
        (TraitKind::Mood, _) => "Mood",
        (kind @ (TraitKind::Tie(_) | TraitKind::Status), _) => kind.label(),
        (_, WordKind::Actor) => "Actor Trait",
        (_, WordKind::Prop) => "Prop Trait",
        _ => "Stage Trait",
    }
}

pub(super) struct Snippets<'s> {
    pub program: &'s Program,
    pub scope: &'s Scope,
    /// The parts of what is being replaced, which the new phrase takes over where it can.
    pub reusable: Vec<Snippet>,
    /// The snippets that show as a single menu, the likeliest first.
    pub words: Vec<Snippet>,
}

impl<'s> Snippets<'s> {
    pub fn new(program: &'s Program, scope: &'s Scope, reusable: Vec<Snippet>) -> Self {
        Self::choosing(program, scope, reusable, |kind| (0..program.world().count(kind)).collect())
    }

    /// With only the things at the positions that `choose` gives for each kind.
    pub fn choosing(
        program: &'s Program,
        scope: &'s Scope,
        reusable: Vec<Snippet>,
        choose: impl Fn(ItemKind) -> Vec<usize>,
    ) -> Self {
        let world = program.world();
        let near = |text: &str, gives: Type| Snippet::new(text, gives, Origin::Local);
        let context =
            |word: Context| Some(near(word.word(), scope.type_of(word)?).help(word.help()));
        let sockets = |verb: VerbId, filled: usize| {
            let sockets = world.verbs.get(verb.index()).into_iter().flat_map(|it| &it.sockets);
            sockets.take(filled).map(|it| (word_of_this(it.name()), Type::from(it.kind())))
        };
        let locals = scope.items.iter().rev().chain(scope.parameters.iter().flatten());
        let mut words: Vec<_> = locals.map(|(name, holds)| near(&local(name), *holds)).collect();
        words.extend([Context::Candidate, Context::Me].into_iter().filter_map(context));
        if scope.this != This::Absent {
            words.push(near("this.subject", Type::Actor).help("Who does the deed."));
        }
        match scope.this {
            This::Of(verb) => {
                words.extend(sockets(verb, usize::MAX).map(|(text, gives)| near(&text, gives)))
            }
            This::OfAnyVerb => words.push(near("this.object", Type::Actor)),
            This::Absent => {}
        }
        if let Some((verb, filled)) = scope.plan {
            // The last one filled is the candidate, if there is one.
            let chosen = sockets(verb, filled - usize::from(scope.candidate.is_some()).min(filled));
            words
                .extend(chosen.map(|(text, gives)| near(&text.replacen("this", "plan", 1), gives)));
        }
        words
            .extend([Context::There, Context::This, Context::Plan].into_iter().filter_map(context));
        let mut labels: Vec<_> = scope.labels.iter().flat_map(|labels| labels.iter()).collect();
        labels.sort_by_key(|(_, step)| **step);
        let help = "Whether this Subject and object have reached this label of the conversation.";
        words.extend(labels.into_iter().map(|(name, _)| near(name, Type::Condition).help(help)));
        for variable in &world.variables {
            let entry = Snippet::new(quote_name(&variable.name), variable.holds, Origin::Variable);
            words.push(entry.help(&variable.notes));
        }
        for (kind, gives) in THINGS {
            let is_word = |at: usize| kind != ItemKind::Trait || world.traits[at].kind.is_number();
            // The author's Verbs come before those that the engine performs by itself.
            let settings = &world.settings;
            let own = [&settings.departure, &settings.arrival]
                .into_iter()
                .chain(&settings.opening)
                .chain(&settings.ending);
            let is_built_in = |at: usize| {
                kind == ItemKind::Verb && own.clone().any(|it| *it == world.verbs[at].name)
            };
            let mut chosen = choose(kind);
            chosen.sort_by_key(|&at| is_built_in(at));
            let chosen = chosen.into_iter().filter(|&at| is_word(at)).map(|at| kind.at(at));
            words.extend(chosen.filter_map(|item| {
                Some(Snippet::new(quote_name(world.name_of(item)?), gives, Origin::Thing(item)))
            }));
        }
        for word in builtins().filter(|it| it.usage == Usage::Word) {
            if let Shape::Is(gives) = word.returns {
                let origin = Origin::Story { is_settable: word.is_settable() };
                words.push(Snippet::new(word.name, gives, origin).help(word.help));
            }
        }
        Self { program, scope, reusable, words }
    }

    /// The same, with nothing to take over.
    pub fn fresh(&self) -> Self {
        Self { reusable: Vec::new(), words: self.words.clone(), ..*self }
    }

    /// The likeliest expression of a shape, other than those already taken if there is another.
    pub fn likely(&self, shape: Shape, taken: &[String]) -> Option<String> {
        let fits = |entry: &&Snippet| shape.admits(entry.gives);
        let is_word = !matches!(shape, Shape::Is(Type::Number | Type::Text | Type::Condition));
        let mut fitting =
            self.reusable.iter().chain(self.words.iter().filter(|_| is_word)).filter(fits);
        if let Some(entry) = fitting.clone().find(|entry| !taken.contains(&entry.text)) {
            return Some(entry.text.clone());
        }
        match shape {
            Shape::Is(Type::Number) => Some("0.2".into()),
            Shape::Is(Type::Text) => Some("\"\"".into()),
            Shape::Is(Type::Condition) => Some("true".into()),
            Shape::Is(Type::Effect) => {
                let is_simple = |it: &&Builtin| it.parameters.iter().all(|it| it.1 != shape);
                let mut effects: Vec<_> =
                    builtins().filter(|it| it.returns == shape).filter(is_simple).collect();
                // Those that handle a Prop are the ones that may be impossible.
                effects
                    .sort_by_key(|it| it.parameters.iter().all(|it| it.1 != Shape::Is(Type::Prop)));
                effects.into_iter().find_map(|effect| Some(self.applied(effect, shape)?.text))
            }
            _ => fitting.next().map(|entry| entry.text.clone()),
        }
    }

    fn arguments(&self, shapes: impl IntoIterator<Item = Shape>) -> Option<Vec<String>> {
        let mut arguments = Vec::new();
        for shape in shapes {
            arguments.push(self.likely(shape, &arguments)?);
        }
        Some(arguments)
    }

    /// Everything that gives a type, or any but an effect.
    pub fn values(&self, wanted: Shape) -> Vec<Snippet> {
        let words = |is_picked: fn(Origin) -> bool| {
            self.words
                .iter()
                .filter(move |it| is_picked(it.origin) && wanted.admits(it.gives))
                .cloned()
        };
        let [traits, others_traits] = if wanted.admits(Type::Number) || wanted.admits(Type::Text) {
            self.traits()
        } else {
            Default::default()
        };
        let mut entries: Vec<_> = words(|it| it == Origin::Local).collect();
        entries.extend(self.sockets());
        entries.extend(self.ties());
        entries.extend(traits);
        entries.extend(words(|it| matches!(it, Origin::Thing(_) | Origin::Variable)));
        entries.extend(self.functions().chain(self.endings()).chain(self.senses()));
        entries.extend(words(|it| matches!(it, Origin::Story { .. })));
        if wanted == Shape::Is(Type::Event) {
            entries.extend(self.claims());
        }
        let (asking, working): (Vec<_>, Vec<_>) = builtins()
            .filter_map(|builtin| self.applied(builtin, wanted))
            .partition(|it| it.origin != Origin::Operation);
        entries
            .extend(asking.into_iter().chain(self.searches()).chain(others_traits).chain(working));
        entries.retain(|entry| wanted.admits(entry.gives));
        entries
    }

    /// The sockets of an Event whose Verb is not known.
    fn sockets(&self) -> Vec<Snippet> {
        let event = self.likely(Shape::Is(Type::Event), &[]);
        let Some(event) =
            event.filter(|it| it != "plan" && (it != "this" || self.scope.this == This::OfAnyVerb))
        else {
            return Vec::new();
        };
        let sockets = self.program.world().verbs.iter().flat_map(|verb| &verb.sockets);
        let distinct: indexmap::IndexSet<_> = std::iter::once(("subject", WordKind::Actor))
            .chain(sockets.map(|socket| (socket.name(), socket.kind())))
            .collect();
        let entry = |(name, kind): (&str, WordKind)| {
            let text = compose(&["", &event, &word_of_this(name)["this".len()..]]);
            Snippet::new(text, kind.into(), Origin::Local)
        };
        distinct.into_iter().map(entry).collect()
    }

    /// Each Trait of its likeliest bearer and the views of them, and then the same of other bearers.
    fn traits(&self) -> [Vec<Snippet>; 2] {
        let is_held = |entry: &&Snippet| entry.gives == Type::Actor;
        let viewer = match self.reusable.iter().filter(is_held).count() {
            0 | 1 if self.scope.me => Some("me".into()),
            _ => self.likely(Shape::Is(Type::Actor), &[]),
        };
        let [mut own, mut views, mut rest] = [const { Vec::new() }; 3];
        for (_, definition) in self.program.traits().filter(|(_, it)| !it.kind.is_tie_or_status()) {
            let bearer = WordKind::from(definition.of).into();
            let member = format!(".{}", quote_name(&definition.name));
            let gives = definition.gives();
            let entry =
                |text, origin| Snippet::new(text, gives, origin).help(&definition.description);
            for (rank, owner) in self.bearers(bearer, &[]).iter().enumerate() {
                let entry =
                    entry(compose(&["", owner, &member]), Origin::Trait(trait_label(definition)));
                if rank == 0 { &mut own } else { &mut rest }.push(entry);
            }
            let Some(viewer) = viewer.as_ref().filter(|_| gives == Type::Number) else { continue };
            for (rank, about) in
                self.bearers(bearer, std::slice::from_ref(viewer)).iter().enumerate()
            {
                let entry = entry(format!("view({viewer}, {about}){member}"), Origin::View);
                if rank == 0 { &mut views } else { &mut rest }.push(entry);
            }
        }
        let chosen =
            self.words.iter().filter(|it| (it.gives, it.origin) == (Type::Trait, Origin::Local));
        for (key, owner) in
            chosen.filter_map(|it| Some((&it.text, self.likely(Shape::Bearer, &[])?)))
        {
            let text = compose(&["", &owner, &format!("[{key}]")]);
            own.push(Snippet::new(text, Type::Number, Origin::Trait("Trait")));
        }
        own.append(&mut views);
        [own, rest]
    }

    /// Each Tie and status, of its few likeliest bearers.
    pub fn ties(&self) -> Vec<Snippet> {
        let mut entries = Vec::new();
        for (_, it) in self.program.traits().filter(|(_, it)| it.kind.is_tie_or_status()) {
            let is_status = it.kind == TraitKind::Status;
            let origin = if is_status { Origin::Trait(trait_label(it)) } else { Origin::Tie };
            for owner in self.bearers(WordKind::from(it.of).into(), &[]) {
                let text = compose(&["", &owner, &format!(".{}", quote_name(&it.name))]);
                entries.push(Snippet::new(text, it.gives(), origin).help(&it.description));
            }
        }
        entries
    }

    /// The few likeliest of a type, the likeliest first.
    fn bearers(&self, of: Type, taken: &[String]) -> Vec<String> {
        const MAX: usize = 3;
        let near = self.words.iter().take_while(|it| it.origin == Origin::Local);
        let near = near.filter(|it| it.gives == of && !taken.contains(&it.text));
        let all =
            self.likely(Shape::Is(of), taken).into_iter().chain(near.map(|it| it.text.clone()));
        all.collect::<indexmap::IndexSet<_>>().into_iter().take(MAX).collect()
    }

    pub fn functions(&self) -> impl Iterator<Item = Snippet> {
        self.program.world().functions.iter().filter_map(|function| {
            let arguments =
                self.arguments(function.parameters.iter().map(|it| Shape::Is(it.holds)))?;
            let text = format!("{}({})", quote_name(&function.name), arguments.join(", "));
            let origin = Origin::Story { is_settable: false };
            Some(Snippet::new(text, function.returns, origin).help(&function.notes))
        })
    }

    /// A function or a member with likely arguments. One that gives any type gives the wanted one.
    pub fn applied(&self, builtin: &Builtin, wanted: Shape) -> Option<Snippet> {
        let gives = match (builtin.returns, wanted) {
            _ if builtin.usage == Usage::Word || builtin.changes_first() => return None,
            // Its words depend on its Verb: see `claims`.
            _ if builtin.name == "claim" => return None,
            // `fail()` has no type, and the menus around a word or a list depend on theirs.
            (Shape::Same, _) if builtin.parameters.is_empty() && wanted != NUMBER => return None,
            (Shape::Is(gives), _) | (Shape::Same, Shape::Is(gives)) => gives,
            (Shape::Opinion, _) => Type::Number,
            _ => return None,
        };
        let parameters = &builtin.parameters[..builtin.parameters.len() - builtin.optional];
        let is_opinion = builtin.returns == Shape::Opinion;
        let shapes = parameters.iter().map(|&(_, shape)| match (shape, gives.word_kind()) {
            (Shape::Same, _) => Shape::Is(gives),
            (Shape::ListOfSame, Some(kind)) => Shape::Is(Type::List(kind)),
            (Shape::Bearer, _) if is_opinion => Shape::Is(Type::Actor),
            _ => shape,
        });
        let mut arguments = self.arguments(shapes)?;
        if builtin.takes_sentence() {
            let verbs = &self.program.world().verbs;
            let verb = verbs.iter().find(|verb| quote_name(&verb.name) == arguments[1])?;
            for socket in &verb.sockets {
                arguments.push(self.likely(Shape::Is(socket.kind().into()), &arguments)?);
            }
        }
        if let Some(at) = parameters.iter().position(|it| it.0 == "sense") {
            arguments[at] = self.senses().next()?.text;
        }
        if let Some(at) = parameters.iter().position(|it| it.0 == "time") {
            arguments[at] = quote_text("midnight");
        }
        if let Some(ending) = self.endings().next().filter(|_| builtin.name == "end") {
            arguments[0] = ending.text;
        }
        for (argument, parameter) in arguments.iter_mut().zip(parameters) {
            match parameter.0 {
                "plans" => {
                    *argument = compose(&["", &self.likely(Shape::Is(Type::Actor), &[])?, ".plans"])
                }
                "minutes" if argument == "0.2" => *argument = "10".into(),
                "minute" => *argument = self.likely_moment(),
                _ => {}
            }
        }
        let mut text = match builtin.usage {
            Usage::Member => compose(&["", &arguments[0], &format!(".{}", builtin.name)]),
            _ => format!("{}({})", builtin.name, arguments.join(", ")),
        };
        if is_opinion {
            text = format!("{text}.{}", self.words.iter().find(|it| self.is_actor_trait(it))?.text);
        }
        let only_works = builtin.returns == Shape::Same
            || (gives == Type::Number && parameters.iter().all(|it| it.1 == Shape::Is(gives)));
        let origin = match only_works {
            true => Origin::Operation,
            false => Origin::Story { is_settable: builtin.is_settable() },
        };
        Some(Snippet::new(text, gives, origin).help(builtin.help))
    }

    /// Scripts name an Ending by a text.
    pub fn endings(&self) -> impl Iterator<Item = Snippet> {
        let names = self.program.world().names(ItemKind::Ending);
        names.map(|it| {
            Snippet::new(quote_text(it), Type::Text, Origin::Operation).help("An Ending.")
        })
    }

    /// Scripts name a sense by a text.
    pub fn senses(&self) -> impl Iterator<Item = Snippet> {
        let names = self.program.world().sense_names();
        names.map(|name| {
            Snippet::new(quote_text(name), Type::Text, Origin::Operation).help("A sense.")
        })
    }

    fn is_actor_trait(&self, entry: &Snippet) -> bool {
        matches!(entry.origin, Origin::Thing(Item { kind: ItemKind::Trait, index })
            if WordKind::from(self.program.world().traits[index].of) == WordKind::Actor)
    }

    /// For each kind of word, the name for a search's item, and the likeliest list.
    pub fn searchable(&self) -> impl Iterator<Item = (WordKind, String, String)> {
        WordKind::ALL.into_iter().filter_map(|kind| {
            let list = self.likely(Shape::Is(Type::List(kind)), &[])?;
            let is_taken = |name: &str| {
                let scope = Scope { gives: None, ..self.scope.clone() };
                !self.program.analyse_in(&scope, name).references.is_empty()
            };
            let stem = kind.label()[..1].to_lowercase();
            let mut names =
                std::iter::once(stem.clone()).chain((2..).map(|at| format!("{stem}{at}")));
            Some((kind, names.find(|name| !is_taken(name))?, list))
        })
    }

    fn searches(&self) -> Vec<Snippet> {
        let mut entries = Vec::new();
        for (kind, item, list) in self.searchable() {
            for search in SearchKind::ALL {
                let gives = match search {
                    SearchKind::Any => Type::Condition,
                    SearchKind::All => Type::List(kind),
                    SearchKind::First | SearchKind::Latest | SearchKind::Best => kind.into(),
                    SearchKind::Count | SearchKind::Sum | SearchKind::Combine => Type::Number,
                    SearchKind::Each => continue,
                };
                let value =
                    search.value_word().map(|word| format!(" {word} 0")).unwrap_or_default();
                let text = format!("{}({item} in {list}{value})", search.word());
                entries.push(Snippet::new(text, gives, Origin::Search).help(search.help()));
            }
            let drawn = format!("best({item} in {list} by random)");
            let help = "One that is drawn by luck. It fails if none matches.";
            entries.push(Snippet::new(drawn, kind.into(), Origin::Search).help(help));
        }
        entries
    }
}

/// A parameter or a search's item as a script writes it. Unlike a thing, it may hide a built-in.
fn local(name: &str) -> String {
    if Name::is_plain(name) { name.into() } else { quote_name(name) }
}
