//! Belief against a plain recomputation, for every kind of account.
//!
//! The model follows `docs/lies.md` and calls nothing in the engine. Where the engine keeps indexes
//! and works out which part of a rival clashes, the model weighs every account that could be said.

use super::House;
use crate::prelude::*;

type Who = &'static str;
type Place = &'static str;

const CAST: [Who; 6] = ["Ada", "Bram", "Cleo", "Dov", "Eli", "Fay"];
/// Those whom accounts are about.
const SUSPECTS: [Who; 3] = ["Ada", "Bram", "Cleo"];
const STAGES: [Place; 3] = ["terrace", "library", "kitchen"];
const JOURNEY: i32 = 4;
/// When deeds are done, and what accounts are about.
const MINUTES: [i32; 4] = [2, 4, 6, 10];
/// When an effect moves Ada, faster than she could walk.
const MOVE: i32 = 8;
/// Nobody is robbed twice, a nudge is seen by nobody else, and the cursed need not be there.
const VERBS: [&str; 3] = ["rob", "nudge", "curse"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Account {
    is_denial: bool,
    subject: Option<Who>,
    verb: Option<&'static str>,
    object: Option<Who>,
    stage: Option<Place>,
    minute: Option<i32>,
}

impl Account {
    fn was_at(actor: Who, stage: Place, minute: i32) -> Self {
        Self { subject: Some(actor), stage: Some(stage), minute: Some(minute), ..Self::default() }
    }

    fn opposite(self) -> Self {
        Self { is_denial: !self.is_denial, ..self }
    }

    /// All that could be said.
    fn all() -> Vec<Self> {
        fn or_none<T>(all: impl IntoIterator<Item = T>) -> impl Iterator<Item = Option<T>> {
            all.into_iter().map(Some).chain([None])
        }
        let mut all = Vec::new();
        for (stage, minute) in
            or_none(STAGES).flat_map(|it| or_none(MINUTES).map(move |at| (it, at)))
        {
            for subject in or_none(SUSPECTS) {
                let bare = Self { subject, stage, minute, ..Self::default() };
                all.extend(subject.and(stage).and(minute).map(|_| bare));
                for verb in VERBS.map(Some) {
                    all.extend(or_none(SUSPECTS).map(|object| Self { verb, object, ..bare }));
                }
            }
        }
        all.iter().flat_map(|&it| [it, it.opposite()]).collect()
    }

    fn script(self) -> String {
        let [subject, object, stage] =
            [self.subject, self.object, self.stage].map(|it| it.unwrap_or("none"));
        let minute = self.minute.map_or("none".into(), |it| it.to_string());
        match self.verb {
            _ if self.is_denial => format!("denial({})", self.opposite().script()),
            Some(verb) => format!("placed(claim({subject}, {verb}, {object}), {stage}, {minute})"),
            None => format!("was_at({subject}, {stage}, {minute})"),
        }
    }

    fn places(self, actor: Who) -> bool {
        self.subject == Some(actor) || (self.object == Some(actor) && self.verb != Some("curse"))
    }

    fn says(self, less: Self) -> bool {
        fn has<T: PartialEq>(more: Option<T>, less: Option<T>) -> bool {
            less.is_none() || more == less
        }
        if self.is_denial || less.is_denial {
            return self.is_denial == less.is_denial && less.opposite().says(self.opposite());
        }
        has(self.stage, less.stage)
            && has(self.minute, less.minute)
            && match less.verb {
                None => self.places(less.subject.unwrap()),
                verb => {
                    self.verb == verb
                        && has(self.subject, less.subject)
                        && has(self.object, less.object)
                }
            }
    }

    fn contradicts(self, other: Self) -> bool {
        fn differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
            one.zip(other).is_some_and(|(one, other)| one != other)
        }
        match (self.is_denial, other.is_denial) {
            (true, true) => false,
            (true, false) => other.says(self.opposite()),
            (false, true) => self.says(other.opposite()),
            (false, false) => {
                let is_too_far = differ(self.stage, other.stage)
                    && self.minute.zip(other.minute).is_some_and(|(a, b)| (a - b).abs() < JOURNEY)
                    && CAST.iter().any(|it| self.places(it) && other.places(it));
                let is_one_robbery = [self.verb, other.verb] == [Some("rob"); 2]
                    && self.object.is_some()
                    && self.object == other.object;
                let is_another_version = differ(self.subject, other.subject)
                    || differ(self.stage, other.stage)
                    || differ(self.minute, other.minute);
                is_too_far || (is_one_robbery && is_another_version)
            }
        }
    }
}

struct Telling {
    teller: Who,
    listener: Who,
    account: Account,
    /// It was the Event itself that was told, and no claim.
    is_event: bool,
    source: Who,
}

#[derive(Default)]
struct Model {
    homes: Vec<Place>,
    ada_goes_to: Place,
    deeds: Vec<Account>,
    tellings: Vec<Telling>,
    /// By believer, and then by source.
    trust: Vec<f32>,
    /// All that is so, and for each of the cast, what she perceived of it.
    facts: Vec<Account>,
    perceived: Vec<Vec<Account>>,
}

fn number(actor: Who) -> usize {
    CAST.iter().position(|&it| it == actor).unwrap()
}

impl Model {
    fn stage(&self, actor: Who, minute: i32) -> Place {
        if actor == "Ada" && minute > MOVE { self.ada_goes_to } else { self.homes[number(actor)] }
    }

    fn would_notice(&self, me: Who, it: Account) -> bool {
        let is_there = it.minute.is_some_and(|minute| it.stage == Some(self.stage(me, minute)));
        is_there && (it.verb != Some("nudge") || it.places(me))
    }

    fn look_around(&mut self) {
        let minutes = (0..16).filter(|&minute| minute != MOVE);
        let whereabouts =
            minutes.flat_map(|at| SUSPECTS.map(|it| Account::was_at(it, self.stage(it, at), at)));
        self.facts = whereabouts.chain(self.deeds.iter().copied()).collect();
        let noticed =
            |me| self.facts.iter().copied().filter(|&it| self.would_notice(me, it)).collect();
        self.perceived = CAST.map(noticed).into();
    }

    fn is_true(&self, it: Account) -> bool {
        let affirmed = Account { is_denial: false, ..it };
        self.facts.iter().any(|fact| fact.says(affirmed)) != it.is_denial
    }

    fn clash(&self, one: Account, other: Account) -> bool {
        one.contradicts(other) && !(self.is_true(one) && self.is_true(other))
    }

    fn saw(&self, me: Who, it: Account) -> bool {
        self.perceived[number(me)].iter().any(|fact| fact.says(it))
    }

    fn knows_better(&self, me: Who, it: Account) -> bool {
        let clashes = || self.perceived[number(me)].iter().any(|&fact| self.clash(fact, it));
        let is_unseen = |actor: &Who| {
            let presence = Account { subject: Some(actor), verb: None, object: None, ..it };
            it.places(actor) && self.would_notice(me, presence) && !self.saw(me, presence)
        };
        let would_know =
            it.subject == Some(me) || self.would_notice(me, it) || SUSPECTS.iter().any(is_unseen);
        !self.saw(me, it) && (clashes() || (!it.is_denial && would_know))
    }

    fn is_sure(&self, me: Who, it: Account) -> bool {
        self.saw(me, it) || (it.is_denial && self.knows_better(me, it.opposite()))
    }

    fn heard(&self, me: Who) -> impl Iterator<Item = &Telling> {
        self.tellings.iter().filter(move |it| it.listener == me)
    }

    fn tell(&mut self, teller: Who, listener: Who, account: Account, is_event: bool) {
        let began_it = |it: &Telling| {
            (it.teller, it.source, it.account, it.is_event) == (teller, teller, account, is_event)
        };
        let first = self.heard(teller).find(|it| it.account.says(account));
        let is_hers = self.is_sure(teller, account) || self.tellings.iter().any(began_it);
        let source = first.filter(|_| !is_hers).map_or(teller, |it| it.source);
        self.tellings.push(Telling { teller, listener, account, is_event, source });
    }

    /// Every account that has any weight with her.
    fn weights(&self, me: Who, all: &[Account]) -> Vec<(Account, f32)> {
        let counts = |it: &&Telling| {
            it.source != me
                && !self.knows_better(me, it.account)
                && !self
                    .heard(me)
                    .any(|other| other.source == it.source && self.clash(it.account, other.account))
        };
        let good: Vec<_> = self.heard(me).filter(counts).collect();
        let weigh = |account: Account| {
            let mut weights = [0.0; CAST.len()];
            for telling in good.iter().filter(|it| it.account.says(account)) {
                let source = number(telling.source);
                weights[source] = (0.5 + self.trust[number(me) * CAST.len() + source]).max(0.0);
            }
            (account, weights.iter().sum())
        };
        all.iter().map(|&it| weigh(it)).filter(|it| it.1 > 0.0).collect()
    }

    fn believes(&self, me: Who, it: Account, weights: &[(Account, f32)]) -> bool {
        if self.is_sure(me, it) {
            return true;
        }
        let weight = weights.iter().find(|other| other.0 == it).map_or(0.0, |other| other.1);
        weight > 0.0
            && !self.knows_better(me, it)
            && weights.iter().all(|&(rival, against)| weight > against || !self.clash(it, rival))
    }
}

/// What a teller picks to say. The number chooses among what there is.
#[derive(Clone, Debug)]
enum Topic {
    Invented(Account),
    /// An Event that she witnessed or was told of.
    Event(usize),
    /// Something that she was told.
    Relayed(usize),
    /// Something that anybody has said, with less detail, or denied.
    Vaguer(usize),
    Denied(usize),
}

fn any_account() -> impl Strategy<Value = Account> {
    use prop::option::weighted;
    let (who, stage, minute) =
        (|| select(&SUSPECTS[..]), || select(&STAGES[..]), || select(&MINUTES[..]));
    let verb = select(&["rob", "rob", "nudge", "curse"][..]);
    let place_and_time = (weighted(0.6, stage()), weighted(0.6, minute()));
    let deed = (weighted(0.8, who()), verb, weighted(0.9, who()), place_and_time);
    let deed = deed.prop_map(|(subject, verb, object, (stage, minute))| Account {
        is_denial: false,
        subject,
        verb: Some(verb),
        object,
        stage,
        minute,
    });
    let alibi =
        (who(), stage(), minute()).prop_map(|(who, stage, at)| Account::was_at(who, stage, at));
    (prop_oneof![2 => deed, 1 => alibi], prop::bool::weighted(0.15))
        .prop_map(|(it, is_denial)| Account { is_denial, ..it })
}

fn any_topic() -> impl Strategy<Value = Topic> {
    prop_oneof![
        4 => any_account().prop_map(Topic::Invented),
        2 => (0..60usize).prop_map(Topic::Event),
        3 => (0..60usize).prop_map(Topic::Relayed),
        1 => (0..60usize).prop_map(Topic::Vaguer),
        1 => (0..60usize).prop_map(Topic::Denied),
    ]
}

fn pick<T: Copy>(all: impl Iterator<Item = T>, choice: usize) -> Option<T> {
    let all: Vec<_> = all.collect();
    all.get(choice % all.len().max(1)).copied()
}

fn event_script(deed: Account) -> String {
    format!("first(e in events where e.minute == {})", deed.minute.unwrap())
}

/// Plays the same deeds and tellings in the model and in the engine.
fn play(
    model: &mut Model,
    deeds: &[(Who, &'static str, Who)],
    tellings: &[(Who, Who, Topic)],
) -> Story {
    let mut house = House::new()
        .robbing_once()
        .at(MOVE as u32, &[&format!("set(Ada.stage, {})", model.ada_goes_to)]);
    let sockets = vec![Socket::Actor("object".into())];
    house.0.verbs.push(Verb { sockets, ..Verb::named("curse") }.into());
    house.0.settings.credence = "0.5 + view(me, candidate).Trusted".into();
    house.0.settings.timeout = Some(70);
    for (actor, &home) in house.0.actors.iter_mut().zip(&model.homes) {
        Arc::make_mut(actor).stage = Some(home.into());
    }
    for (&(subject, verb, object), minute) in deeds.iter().zip(MINUTES) {
        let stage = model.stage(subject, minute);
        let presence = Account::was_at(subject, stage, minute);
        let deed = Account { verb: Some(verb), object: Some(object), ..presence };
        let is_same = |it: &Account| (it.verb, it.object) == (deed.verb, deed.object);
        let is_repeat = verb == "rob" && model.deeds.iter().any(is_same);
        if subject != object
            && !is_repeat
            && (verb == "curse" || model.stage(object, minute) == stage)
        {
            house = house.does(minute as u32, subject, verb, &[object]);
            model.deeds.push(deed);
        }
    }
    model.look_around();
    for (&(teller, listener, ref topic), minute) in
        tellings.iter().filter(|it| it.0 != it.1).zip(20..)
    {
        let heard = || model.heard(teller).map(|it| (it.account, it.is_event));
        let anything = |choice| pick(model.tellings.iter().map(|it| it.account), choice);
        let said = match *topic {
            Topic::Invented(account) => Some((account, false)),
            Topic::Event(choice) => {
                let seen = model.deeds.iter().filter(|&&it| model.would_notice(teller, it));
                pick(seen.map(|&it| (it, true)).chain(heard().filter(|it| it.1)), choice)
            }
            Topic::Relayed(choice) => pick(heard(), choice),
            Topic::Vaguer(choice) => anything(choice)
                .filter(|it| it.verb.is_some())
                .map(|it| (Account { stage: None, minute: None, ..it }, false)),
            Topic::Denied(choice) => anything(choice).map(|it| (it.opposite(), false)),
        };
        let Some((account, is_event)) = said else { continue };
        let script = if is_event { event_script(account) } else { account.script() };
        house = house.at(minute, &[&format!("tell({teller}, {listener}, {script})")]);
        model.tell(teller, listener, account, is_event);
    }
    // Credence is set last, since belief is worked out when it is asked.
    let pairs = CAST.iter().flat_map(|me| CAST.map(|other| (*me, other))).zip(&model.trust);
    let views = pairs.filter(|(pair, _)| pair.0 != pair.1);
    let views: Vec<_> = views
        .map(|((me, other), trust)| format!("set(view({me}, {other}).Trusted, {trust})"))
        .collect();
    finish(&program(house.at(65, &views).0), 0, Detail::Bare)
}

proptest! {
    #![proptest_config(seeded(17, std::env::var("BELIEF_CASES").map_or(16, |it| it.parse().unwrap())))]

    #[test]
    fn belief_agrees_with_a_plain_recomputation(
        homes in prop::collection::vec(select(&["terrace", "terrace", "library", "kitchen"][..]), 5),
        ada_goes_to in select(&STAGES[..]),
        deeds in prop::collection::vec((select(&SUSPECTS[..]), select(&VERBS[..]), select(&SUSPECTS[..])), 4),
        tellings in prop::collection::vec((select(&CAST[..]), select(&CAST[2..]), any_topic()), 1..44),
        untold in prop::collection::vec(any_account(), 6),
        trust in prop::collection::vec(select(&[-1.0f32, -0.25, 0.0, 0.0, 0.5][..]), 36),
    ) {
        // Fay sees nothing, and goes wholly by what she is told.
        let homes = homes.into_iter().chain(["bedroom"]).collect();
        let mut model = Model { homes, ada_goes_to, trust, ..Model::default() };
        let story = play(&mut model, &deeds, &tellings);
        prop_assert_eq!(&story.record().failures, &[]);
        let sources: Vec<_> = story.history().tellings().iter().map(|it| story.name(it.source)).collect();
        prop_assert_eq!(sources, model.tellings.iter().map(|it| it.source).collect::<Vec<_>>());

        let all = Account::all();
        let weights = CAST.map(|me| model.weights(me, &all));
        let claims = model.tellings.iter().map(|it| it.account).chain(untold);
        let claims = claims.flat_map(|it| [it, it.opposite()]).map(|it| (it, it.script()));
        for (account, script) in claims.chain(model.deeds.iter().map(|&it| (it, event_script(it)))) {
            let id = value_of(&story, &script).event().unwrap();
            prop_assert_eq!(story.is_true(id), model.is_true(account), "{}", script);
            for ((me, actor), weights) in CAST.iter().zip(story.facts().cast()).zip(&weights) {
                let weighing = story.weigh_account(actor, id);
                let expected = model.believes(me, account, weights);
                prop_assert_eq!(weighing.verdict.is_belief(), expected, "{} of {}: {:?}", me, script, weighing);
            }
        }
    }
}
