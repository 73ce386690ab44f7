//! Which scope each script field has. Compiling and the editor's checks both ask here.

use crate::ids::VerbId;
use crate::script::{Scope, This, Vocabulary};
use crate::world::{Field, ItemKind, Place, Type, Wording, World};

pub(super) fn scope_at(world: &World, vocabulary: &Vocabulary, place: Place) -> Scope {
    let index = place.item.index;
    let this = match place.item.kind {
        ItemKind::Verb if index < world.verbs.len() => This::Of(VerbId::new(index)),
        ItemKind::Audience => This::OfAnyVerb,
        _ => This::Absent,
    };
    let planned = world.option_at(place).and_then(|option| option.verb.as_deref());
    let planned =
        planned.and_then(|name| vocabulary.find(ItemKind::Verb, name)).map(|item| item.index);
    let sockets = planned.map_or(&[][..], |verb| &world.verbs[verb].sockets);
    let kind = |socket: usize| sockets.get(socket).map(|socket| socket.kind());
    let turn = Scope { me: true, this, ..Scope::default() };
    let giving = |gives: Type| Scope { gives: Some(gives), ..turn.clone() };
    let planning = |filled: usize, gives: Option<Type>| Scope {
        plan: planned.map(|verb| (VerbId::new(verb), filled)),
        gives,
        ..turn.clone()
    };
    let trying = |socket: usize, gives: Type| Scope {
        candidate: kind(socket).map(Type::from),
        ..planning(socket + 1, Some(gives))
    };
    let anticipates = planned.is_some();
    match place.field {
        Field::Consequence(_) => Scope { me: false, ..giving(Type::Effect) },
        Field::Expected(_) | Field::Feels(_) => giving(Type::Effect),
        Field::OnlyIf | Field::WitnessIf if place.item.kind == ItemKind::Audience => {
            Scope { there: true, ..giving(Type::Condition) }
        }
        Field::OnlyIf => planning(0, Some(Type::Condition)),
        Field::AssumeIf | Field::AbortIf => giving(Type::Condition),
        Field::Inclination => Scope { anticipates, ..planning(sockets.len(), Some(Type::Number)) },
        Field::Cause => planning(sockets.len(), Some(Type::Event)),
        Field::Is(socket) => planning(socket, kind(socket).map(Type::from)),
        Field::Among(socket) => planning(socket, kind(socket).map(Type::List)),
        Field::Acceptable(socket) => trying(socket, Type::Condition),
        Field::Desirable(socket) => Scope { anticipates, ..trying(socket, Type::Number) },
        Field::Other("wherever") => {
            Scope { there: true, gives: Some(Type::Condition), ..Scope::default() }
        }
        Field::Initial => {
            Scope { gives: world.variables.get(index).map(|it| it.holds), ..Scope::default() }
        }
        Field::Body => {
            let function = world.functions.get(index);
            let parameters = function.iter().flat_map(|function| &function.parameters);
            Scope {
                gives: function.map(|function| function.returns),
                parameters: Some(parameters.map(|it| (it.name.clone(), it.holds)).collect()),
                ..Scope::default()
            }
        }
        field => Scope { in_template: Wording::in_field(field).is_some(), ..turn },
    }
}
