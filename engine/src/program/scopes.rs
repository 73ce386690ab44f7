//! The scope of a script, from its field's declaration. Compiling and the editor's checks both ask here.

use crate::ids::VerbId;
use crate::script::{Scope, This, Vocabulary};
use crate::weave;
use crate::world::{Content, FieldPath, Gives, ItemKind, Sees, Type, WordKind, World};

pub(super) fn scope_at(world: &World, vocabulary: &Vocabulary, place: FieldPath) -> Scope {
    let (kind, index) = (place.item.kind, place.item.index);
    let own_verb =
        (kind == ItemKind::Verb && index < world.verbs.len()).then(|| VerbId::new(index));
    let own_event = own_verb.map_or(This::Absent, This::Of);
    let content = place.field.content().of_values();
    let Content::Script(gives, sees) = content else {
        let in_template = matches!(content, Content::Template | Content::Conversation);
        let definition = world.traits.get(index).filter(|_| kind == ItemKind::Trait);
        let bearer = kind.bearer().or(definition.map(|it| it.of));
        let owner = bearer.map(|it| WordKind::from(it).into());
        return Scope { me: true, this: own_event, in_template, owner, ..Scope::default() };
    };
    let planned = world.planned_at(place).and_then(|name| vocabulary.find(ItemKind::Verb, name));
    let sockets = planned.map_or(&[][..], |verb| &world.verbs[verb.index].sockets);
    let plan = |filled: usize| planned.map(|verb| (VerbId::new(verb.index), filled));
    let socket = place.field.socket();
    let word = socket.and_then(|at| sockets.get(at)).map(|socket| socket.kind());
    let function = world.functions.get(index).filter(|_| kind == ItemKind::Function);
    let or_one = gives == Gives::Actors;
    let gives = match gives {
        Gives::Actors => Some(Type::List(WordKind::Actor)),
        Gives::Type(gives) => Some(gives),
        Gives::Word => word.map(Type::from),
        Gives::Words => word.map(Type::List),
        Gives::Declared if kind == ItemKind::Function => function.map(|it| it.returns),
        Gives::Declared => world.variables.get(index).map(|it| it.holds),
    };
    let mut scope = Scope { gives, or_one, ..Scope::default() };
    for seen in sees {
        match seen {
            Sees::Me => scope.me = true,
            Sees::This => scope.this = own_event,
            Sees::AnyEvent => scope.this = This::OfAnyVerb,
            Sees::There => scope.there = true,
            Sees::EmptyPlan => scope.plan = plan(0),
            Sees::Plan => {
                // The candidate counts as filling its socket.
                let tried = usize::from(sees.contains(&Sees::Candidate));
                scope.plan = plan(socket.map_or(sockets.len(), |at| at.saturating_add(tried)));
            }
            Sees::Candidate => scope.candidate = word.map(Type::from),
            Sees::Source => scope.candidate = Some(Type::Actor),
            Sees::Outcome => scope.anticipates = planned.is_some(),
            Sees::Labels => {
                let page = own_verb.map_or("", |verb| &world.verbs[verb].conversation);
                scope.labels = Some(weave::labels(page, &weave::parse(page).lines).into());
            }
            Sees::Parameters => {
                let parameters = function.iter().flat_map(|function| &function.parameters);
                scope.parameters = Some(parameters.map(|it| (it.name.clone(), it.holds)).collect());
            }
        }
    }
    scope
}
