//! Storytron's travel: two Verbs that move their Subject, and two Habits that send her off.

use std::sync::Arc;

use super::kind::Kind;
use super::script::Translator;
use super::source::{ARRIVAL, DEPARTURE};
use crate::World;
use crate::world::{Habit, Reply, Role, Travel, Verb, WordChoice, WordKind};

const CLEAR_TARGET: &str = "set(this.subject.target, Nowhere)";
const MAY_LEAVE: &str = "not me.stays_put and me.spying_on == none";

pub(super) fn fill(world: &mut World, translator: &mut Translator<'_>) {
    let (source, usage) = (translator.source, translator.usage);
    let has_targets =
        usage.uses("SetTargetStage") || world.actors.iter().any(|actor| actor.target.is_some());
    let [departure, arrival] = [DEPARTURE, ARRIVAL].map(|label| source.verb_named(label));
    let is_chosen = |verb| {
        translator
            .unlisted
            .ways_to(verb)
            .flat_map(|way| &way.hosts)
            .any(|&host| Some(host) != departure)
    };
    let can_part = has_targets
        || [departure, arrival].into_iter().flatten().any(is_chosen)
        || world.actors.windows(2).any(|pair| pair[0].stage != pair[1].stage);

    if let Some(arrival) = travel_verb(world, arrival) {
        arrival.travel = Travel::Arrives;
        if usage.watches_props && source.words(Kind::Prop).len() > 1 {
            arrival
                .consequences
                .push(translator.own_script("bring_props(this.subject, this.stage)"));
        }
        arrival.consequences.extend(has_targets.then(|| CLEAR_TARGET.into()));
    }
    let Some(departure) = travel_verb(world, departure) else { return };
    departure.travel = Travel::GoesOffstage;
    departure.consequences.extend(has_targets.then(|| CLEAR_TARGET.into()));

    let departure = departure.clone();
    if has_targets {
        let assume_if = format!("me.target != Nowhere and {MAY_LEAVE}");
        let option =
            Reply { cause: "summons(me.target)".into(), ..depart(&departure, "me.target") };
        world.habits.push(habit("go where sent", assume_if, option));
    }
    if can_part && usage.third_word_kinds.contains(&Kind::Actor) {
        let assume_if = translator.own_script(&format!(
            "any(p in me.plans where p.object.stage != me.stage) and me.target == Nowhere \
             and errand(me) != me.stage and {MAY_LEAVE}"
        ));
        let option = depart(&departure, &translator.own_script("errand(me)"));
        world.habits.push(habit("run an errand", assume_if, option));
    }
}

fn travel_verb(world: &mut World, index: Option<usize>) -> Option<&mut Verb> {
    let verb = Arc::make_mut(&mut world.verbs[index?]);
    verb.sockets.iter().any(|socket| socket.kind() == WordKind::Stage).then_some(verb)
}

fn depart(departure: &Verb, destination: &str) -> Reply {
    let stages = departure.sockets.iter().filter(|socket| socket.kind() == WordKind::Stage);
    let words = stages.zip([destination, "me.stage"]);
    Reply {
        verb: Some(departure.name.clone()),
        words: words.map(|(it, word)| (it.name().into(), WordChoice::Is(word.into()))).collect(),
        ..Reply::default()
    }
}

fn habit(name: &str, assume_if: String, option: Reply) -> Arc<Habit> {
    let role = Role { name: name.into(), assume_if, options: vec![option], ..Role::default() };
    Arc::new(Habit { automatic: true, role, ..Habit::default() })
}
