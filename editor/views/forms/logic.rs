//! The forms of variables, functions, Quantifiers and questions.

use egui::Ui;
use greenroom_authoring::{edit, english};
use greenroom_engine::let_scripts;
use greenroom_engine::world::{
    Field, Function, Item, Parameter, Quantifier, Question, Type, Variable, WordKind,
};

use crate::Cx;
use crate::document::List;
use crate::fields::{Form, NameField};
use crate::ui::Icon;
use crate::ui::widgets::{self, ListChange, Reorder};

pub(super) fn show_variable(form: &mut Form, variable: &mut Variable) {
    form.row(Variable::holds, "Holds", "The kind of value that it remembers.")
        .edit(&mut variable.holds, |ui, _, holds| type_choice(ui, "Holds", holds, values()));
    let_scripts!(Variable { initial } = variable);
    form.row(Variable::initial, "Starts as", "Left blank, it starts as 0, false or none.")
        .script(initial);
    form.notes(Variable::notes, &mut variable.notes);
}

pub(super) fn show_question(form: &mut Form, question: &mut Question) {
    let_scripts!(Question { condition } = question);
    let help = "The survey counts the stories in which this is true at any point.";
    form.row(Question::condition, "Ever true", help).script(condition);
    form.notes(Question::notes, &mut question.notes);
}

pub(super) fn show_function(form: &mut Form, function: &mut Function) {
    let item = form.place.item;
    form.row(
        Function::parameters,
        "Is given",
        "Its parameters: what a script that calls it must supply, in order.",
    )
    .edit(&mut function.parameters, |ui, cx, list| parameters(ui, cx, item, list));
    form.row(Function::returns, "Gives", "The kind of value that it works out.").edit(
        &mut function.returns,
        |ui, _, returns| {
            type_choice(
                ui,
                "Gives",
                returns,
                values().chain(passing_values()).chain([Type::Effect]),
            );
        },
    );
    let help =
        "How forms word it, with a _ for each thing that it is given, in order: “_ is lurking”.";
    let blanks = function.parameters.len();
    form.row(Function::reads, "Reads as", help).edit(&mut function.reads, |ui, _, reads| {
        widgets::text_line(ui, reads, "Its words in a form, such as: _ is lurking")
            .accessible_name("Reads as");
        if !reads.is_empty() && !english::is_wording_for(reads, blanks) {
            let advice = format!(
                "It needs some words and {}, or its name is used.",
                widgets::plural(blanks, "blank")
            );
            ui.colored_label(ui.visuals().warn_fg_color, advice);
        }
    });
    let_scripts!(Function { body } = function);
    form.row(Function::body, "Script", "It can use its parameters by name.").script(body);
    form.notes(Function::notes, &mut function.notes);
}

pub(super) fn show_quantifier(form: &mut Form, quantifier: &mut Quantifier) {
    form.row(Quantifier::value, "Stands for", crate::context::items::explain(form.place.item.kind))
        .slider(&mut quantifier.value);
    form.notes(Quantifier::notes, &mut quantifier.notes);
}

fn values() -> impl Iterator<Item = Type> {
    [Type::Number, Type::Condition].into_iter().chain(WordKind::ALL.map(Type::from))
}

/// Types allowed for parameters and results, but not for variables.
fn passing_values() -> impl Iterator<Item = Type> {
    [Type::Text].into_iter().chain(WordKind::ALL.map(Type::List))
}

fn type_choice(ui: &mut Ui, name: &str, value: &mut Type, types: impl Iterator<Item = Type>) {
    let labelled: Vec<_> = types.map(|kind| (kind, kind.to_string())).collect();
    let choices: Vec<_> = labelled.iter().map(|(kind, label)| (*kind, label.as_str())).collect();
    widgets::choice(ui, name, value, &choices);
}

fn parameters(ui: &mut Ui, cx: &mut Cx, function: Item, parameters: &mut Vec<Parameter>) {
    let mut list = Reorder::new(ui.make_persistent_id("parameters"), parameters.len());
    for (index, parameter) in parameters.iter_mut().enumerate() {
        let label = format!("Parameter {}", index + 1);
        let id = cx.document.entry_id(function.field(Field::Name), List::Parameters, index);
        list.entry(ui, index, id, true, |ui, list| {
            ui.horizontal(|ui| {
                list.grip(ui, index, &label);
                ui.allocate_ui(egui::vec2(130.0, ui.available_height()), |ui| {
                    let field = NameField::plain(ui, &label, &parameter.name);
                    let check = |cx: &Cx, name: &str| {
                        edit::check_parameter_name(cx.document.world(), function, index, name)
                            .map_err(|why| why.to_string())
                    };
                    if let Some(name) = field.show(ui, cx, check) {
                        let step = format!("Rename parameter {} to {name}", parameter.name);
                        // The click that ends the typing may also add or delete parameters.
                        let old = parameter.name.clone();
                        cx.later_but_first(move |cx| {
                            let parameters = &cx.world().functions[function.index].parameters;
                            let Some(index) = parameters.iter().position(|it| it.name == old)
                            else {
                                return;
                            };
                            cx.rename(step, move |program| {
                                edit::rename_parameter(program, function, index, &name)
                            })
                        });
                    }
                });
                type_choice(
                    ui,
                    &format!("Kind of {label}"),
                    &mut parameter.holds,
                    values().chain(passing_values()),
                );
                if widgets::icon_button(ui, Icon::Close, &format!("Delete {label}")).clicked() {
                    list.request(ListChange::Remove(index));
                }
            });
        });
    }
    match list.finish(ui) {
        Some(ListChange::Move { from, to }) => cx.rewrite_later("Move parameter", move |program| {
            edit::move_parameter(program, function, from, to)
        }),
        Some(change) => {
            change.apply(parameters);
            if let ListChange::Duplicate(index) = change {
                parameters[index + 1].name = fresh_name(parameters, &parameters[index].name);
            }
            cx.name_step(format!("{} parameter", change.verb()));
        }
        None => {}
    }
    if widgets::add_button(ui, "Parameter").clicked() {
        parameters.push(Parameter { name: fresh_name(parameters, "who"), holds: Type::Actor });
        cx.name_step("Add parameter");
    }
}

fn fresh_name(parameters: &[Parameter], wanted: &str) -> String {
    let is_taken = |name: &str| parameters.iter().any(|it| it.name == name.replace(' ', "_"));
    edit::fresh_name(wanted, is_taken).replace(' ', "_")
}
