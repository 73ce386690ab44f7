//! The forms of materials, and of the senses that an author adds.

use greenroom_engine::world::Field::Other;
use greenroom_engine::world::{Level, Material, Sense};

use super::Form;

pub(super) fn show(form: &mut Form, material: &mut Material) {
    let levels = Level::ALL.map(|level| (level, level.label()));
    for sense in form.cx.world().sense_names() {
        let mut level = material.level(sense);
        form.row(Other("passes"), sense, "How clearly this sense gets through.")
            .choice(&mut level, &levels);
        material.set_level(sense, level);
    }
    form.row(Other("gap"), "Things pass", "The greatest bulk that can be handed through it.")
        .number(&mut material.gap, 0..=1000, " bulk at most");
    form.notes(&mut material.notes);
}

pub(super) fn show_sense(form: &mut Form, sense: &mut Sense) {
    form.notes(&mut sense.notes);
}
