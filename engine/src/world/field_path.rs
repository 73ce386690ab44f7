//! Addresses of the fields in a world, so that a problem or an explanation can point at one.

use std::borrow::Cow;

use super::{Field, Item, ItemKind, Model, Reply, Role, World};
use crate::weave;

/// One field. A shared Role or Option is addressed where it is used, and a Habit's Role is Role 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldPath {
    /// The thing that it is in.
    pub item: Item,
    /// The position of the Role that it is in, if any.
    pub role: Option<usize>,
    /// The position of the Option that it is in, if any.
    pub option: Option<usize>,
    /// Which field of that thing, Role or Option.
    pub field: Field,
}

impl FieldPath {
    /// Another field of the same thing, Role or Option.
    pub fn with(self, field: Field) -> Self {
        Self { field, ..self }
    }

    /// The same field, in one of the thing's Roles.
    pub fn in_role(self, role: usize) -> Self {
        Self { role: Some(role), ..self }
    }

    /// The same field, in one of the Role's Options.
    pub fn in_option(self, option: usize) -> Self {
        Self { option: Some(option), ..self }
    }

    /// Whether it lies in the thing, Role or Option that another place lies in.
    pub fn is_within(self, outer: Self) -> bool {
        self.item == outer.item
            && outer.role.is_none_or(|_| self.role == outer.role)
            && outer.option.is_none_or(|_| self.option == outer.option)
    }

    /// Whether its thing, Role or Option has such a field. `Actor::stage` is no field of a Prop.
    pub fn is_well_formed(self) -> bool {
        let role = self.role.map_or(self.item.kind.fields(), |_| Role::FIELDS);
        matches!(self.field, Field::Name | Field::Related)
            || (self.item.kind == ItemKind::Verb && self.field.conversation_offset().is_some())
            || self.field.is_among(self.option.map_or(role, |_| Reply::FIELDS))
    }
}

impl World {
    /// The Role that a place lies in, without following a link to a shared one.
    pub fn role_at(&self, place: FieldPath) -> Option<&Role> {
        let role = place.role?;
        match place.item.kind {
            ItemKind::Verb => self.verbs.get(place.item.index)?.roles.get(role),
            ItemKind::Habit => Some(&self.habits.get(place.item.index)?.role),
            _ => None,
        }
    }

    /// The Option that a place lies in, following links to shared ones.
    pub fn option_at(&self, place: FieldPath) -> Option<&Reply> {
        self.option_body(self.role_body(self.role_at(place)?)?.options.get(place.option?)?)
    }

    /// Every Role of every Verb and Habit, and its place. Links are not followed.
    pub fn roles(&self) -> impl Iterator<Item = (FieldPath, &Role)> {
        let of_verbs = self.verbs.iter().map(|it| &it.roles[..]);
        let of_habits = self.habits.iter().map(|it| std::slice::from_ref(&it.role));
        let items = self.items(ItemKind::Verb).chain(self.items(ItemKind::Habit));
        items.zip(of_verbs.chain(of_habits)).flat_map(|(item, roles)| {
            (0..).map(move |at| item.field(Field::Name).in_role(at)).zip(roles)
        })
    }

    /// Every Option wherever it is offered, and its place. The Option's own link is not followed.
    pub fn options(&self) -> impl Iterator<Item = (FieldPath, &Reply)> {
        self.roles().flat_map(|(place, role)| self.options_of(place, role))
    }

    /// The Options of the Role at a place, and their places.
    pub fn options_of<'w>(
        &'w self,
        place: FieldPath,
        role: &'w Role,
    ) -> impl Iterator<Item = (FieldPath, &'w Reply)> {
        let options = self.role_body(role).into_iter().flat_map(|body| &body.options);
        (0..).map(move |at| place.with(Reply::verb).in_option(at)).zip(options)
    }

    /// The name of the Verb that is planned by the Option, or else the thing, at a place.
    pub fn planned_at(&self, place: FieldPath) -> Option<&str> {
        if place.role.is_some() {
            return self.option_at(place)?.verb.as_deref();
        }
        self.text_of(place.item, Field::planned_verb(place.item.kind.fields())?, "")
    }

    /// The name of the socket that the script at a place fills.
    pub fn socket_at(&self, place: FieldPath) -> Option<&str> {
        let socket = place.field.socket()?;
        Some(self.verb(self.planned_at(place)?)?.sockets.get(socket)?.name())
    }

    /// The script or template at a place.
    pub fn script_at(&self, place: FieldPath) -> Option<&str> {
        if let Some(at) = place.field.conversation_offset() {
            return weave::script_at(&self.verbs.get(place.item.index)?.conversation, at);
        }
        let field = Some(place.field).filter(|field| field.content().of_values().is_code())?;
        let socket = if field.socket().is_some() { self.socket_at(place)? } else { "" };
        let in_option = || self.option_at(place)?.text_at(field, socket);
        let in_role = || self.role_body(self.role_at(place)?)?.text_at(field, socket);
        in_option().or_else(in_role).or_else(|| self.text_of(place.item, field, socket))
    }

    /// What lists and messages call a thing. Only an appointment's may be other than its name.
    pub fn title_of(&self, item: Item) -> Option<Cow<'_, str>> {
        match item.kind {
            ItemKind::Appointment => {
                Some(self.timetable.get(item.index)?.title(self.settings.clock()).into())
            }
            _ => self.name_of(item).map(Cow::from),
        }
    }

    /// The names that lead to a place's form: its thing's, its Role's and its Option's Verb's.
    pub fn trail(&self, place: FieldPath) -> Vec<Cow<'_, str>> {
        let role = self.role_at(place).filter(|_| place.item.kind == ItemKind::Verb);
        let option = self.option_at(place).map(|it| it.verb.as_deref().unwrap_or("do nothing"));
        let inner = role.map(|role| role.name.as_str()).into_iter().chain(option);
        self.title_of(place.item).into_iter().chain(inner.map(Cow::from)).collect()
    }

    /// A place as an author would say it: `threaten > victim > Assume if`.
    pub fn describe(&self, place: FieldPath) -> String {
        let info = place.field.info();
        let (title, name) = (info.spec.title, info.name.replace('_', " "));
        let field = match place.field {
            field if let Some(at) = field.conversation_offset() => {
                let page = self.verbs.get(place.item.index).map_or("", |it| &it.conversation);
                let line = weave::line_number(page, at);
                format!("Conversation > {} on line {line}", title.unwrap_or_default())
            }
            Field::Entry(_, index) => format!("{} {}", title.unwrap_or(&name), index + 1),
            field if field.socket().is_some() => {
                format!("{} {}", self.socket_at(place).unwrap_or(""), title.unwrap_or(&name))
            }
            // The title of a list is that of one entry.
            _ if info.spec.limit.is_some() => name,
            _ => title.map_or(name, String::from),
        };
        format!("{} > {field}", self.trail(place).join(" > "))
    }
}
