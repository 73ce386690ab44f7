//! What each of Storytron's operators gives once it is imported.
//!
//! The scene: Bob waves at minute 1, greets Cy at 2, goes on to look at the lamp and then at Ann,
//! and at 5 offers Cy the key. A condition is asked of him as he reacts to that offer.

use super::stw::*;
use crate::prelude::*;

fn scene(consequences: &[&str], feels: &[&str], conditions: &[String]) -> Stw {
    let next = |label, words| role("", SUBJECT, &[option(label, words)]);
    let offer = [(2, "Actor:Cy"), (3, "Prop:key"), (4, "Quantifier:large"), (6, "Actor:Ann")];
    let mut parts = vec![
        socket(2, "DirObject"),
        socket(3, "Prop"),
        socket(4, "Quantifier"),
        socket(6, "Actor"),
    ];
    parts.extend(consequences.iter().map(|it| effect(it)));
    let feels: Vec<_> = feels.iter().map(|it| effect(it)).collect();
    let roles = conditions.iter().zip(["true", "false"]);
    parts.extend(roles.map(|(it, name)| role(name, &format!("AND({SUBJECT}, {it})"), &feels)));
    Stw::in_which("Bob", "wave", &[])
        .verb("wave; Witnesses=SUBJECT_ONLY", &[next("greet", &[(2, "Actor:Cy")])])
        .verb(
            "greet",
            &[socket(2, "DirObject"), next("look", &[(2, "Prop:lamp"), (3, "Actor:Ann")])],
        )
        .verb(
            "look; timeToPrepare 2",
            &[socket(2, "Prop"), socket(3, "Actor"), next("offer", &offer)],
        )
        .verb("offer; trivial_Momentous 0.5", &parts)
        .operator("twice", &["BNumber", "BNumber"], "BSum($0, $0)")
        .operator("unipolar", &["Actor", "Boolean"], "Female($0)")
        .with("Bob", "Timid_Bold", "0.4")
        .with("Bob", "Plain_Fair", "-0.2")
        .with("Bob", "Cool_Volatile", "0.2")
        .with("Bob", "accordTimid_Bold", "-0.36")
        .with("Cy", "Timid_Bold", "0.8")
        .with("Cy", "Plain_Fair", "0.6")
        .with("Cy", "Timid_BoldWeight", "0.5")
        .with("Ann", "Plain_Fair", "0.4")
        .with("Ann", "knowsMe", "Bob")
        .with("key", "Cheap_Dear", "0.3")
        .with("key", "owner", "Bob")
        .with("key", "carried", "true")
        .with("mill", "Dark_Bright", "0.7")
        .with("mill", "knowsMe", "Bob")
        .view("Bob", "Cy", &[("pTimid_Bold", 0.3), ("cTimid_Bold", -0.4), ("stranger_Kin", 0.5)])
}

/// Whether a condition is `true`, is `false`, or `fails`.
fn answer(consequences: &[&str], condition: &str) -> &'static str {
    let stw = scene(consequences, &[], &[condition.into(), format!("NOT({condition})")]);
    let told = transcript(&finish(&program(stw.world()), 0, Default::default()));
    assert!(told.contains("5 Bob offer Cy key large Ann"), "{told}");
    ["true", "false"]
        .into_iter()
        .find(|it| told.contains(&format!("[Bob: {it}]")))
        .unwrap_or("fails")
}

/// Each line is `[consequence; …] script => answer`, where the answer may be a number or a word.
#[track_caller]
fn check(cases: &str) {
    let wrong = cases.lines().map(str::trim).filter(|case| {
        let Some((scripts, wanted)) = case.split_once(" => ") else { return false };
        let mut consequences: Vec<_> = scripts.split("; ").collect();
        let script = consequences.pop().unwrap();
        match (wanted, wanted.split_once(':')) {
            ("true" | "false" | "fails", _) => answer(&consequences, script) != wanted,
            (_, kind) => {
                let same =
                    format!("AreSame{}({script}, {wanted})", kind.map_or("Number", |it| it.0));
                answer(&consequences, &same) != "true"
            }
        }
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

fn after_feeling(feels: &[&str], consequences: &[&str]) -> Story {
    let stop = [consequences, &["SetStoryIsOver(true)"]].concat();
    scene(&stop, feels, &["true".into()]).play()
}

#[test]
fn arithmetic_gives_storytrons_own_check_values_to_the_bit() {
    check(
        "BSum(0.5, 0.5) => 0.6666666
        BSum(0.3, -0.7) => -0.6557377
        BSum(0.1, 0) => 0.100000024
        BSum(Maxi, Maxi) => 0.9999
        BSum3(0.1, 0.2, 0.3) => 0.44124174
        BDifference(0.2, 0.6) => -0.5555556
        BProduct(0.8, -0.8) => -0.9411765
        BQuotient(0.2, 0.6) => 0.14285713
        BNumber2Number(0.9999) => 9997.341
        Number2BNumber(100000) => 0.9999
        UNumber2BNumber(0.5) => 5.0002337E-4
        UNumber2BNumber(0) => -0.99899995
        Blend(0.2, 0.8, 0.5) => 0.65000004
        Blend3(0.1, 0, 0.5, 0.5, -0.4, -0.5) => 0.21666667
        BlendBothily(0.2, 0.8, 0.5) => 0.3283543
        Quantifier2BNumber(Quantifier:extra tiny) => -0.98039216
        Quantifier2UNumber(Quantifier:medium) => 0.49019608
        Suitability(Quantifier:very large, -0.3) => 0.11176467
        ScaleDown(0.5, Quantifier:large) => 0.3464808
        BNumber2Quantifier(0.1) => Quantifier:medium-large
        BNumber2Quantifier(-0.1) => Quantifier:medium
        Event@Sum(true, 0.5) => 0.8",
    );
}

#[test]
fn feelings_give_storytrons_own_check_values_to_the_bit() {
    let story = after_feeling(&["AdjustPActorTrait(ActorTrait:Timid_Bold, Actor:Cy, 0.5)"], &[]);
    assert_holds(&story, "view(Bob, Cy).Timid_Bold == 0.40545732");
    assert_holds(&story, "confidence(Bob, Cy).Timid_Bold == -0.4974351");

    let mut stw = Stw::opening(&[
        effect("SetStoryIsOver(true)"),
        role("", "true", &[effect("AdjustSad_Happy(0.5)")]),
    ]);
    stw = stw.with("Bob", "Sad_Happy", "0.38").with("Bob", "Cool_Volatile", "0.2");
    assert_holds(&stw.play(), "Bob.Sad_Happy == 0.6787565");
}

#[test]
fn a_sum_and_an_average_of_five_give_storytrons_own_check_values() {
    let totals =
        ["SetScore(Event@Sum(true, 0.5))", "FillGlobalBNumberBox(Event@Average(true, 0.5))"];
    let again = weighed_option("tick", "<(EventCount, 6)", "0", &[]);
    let tick = [effect(totals[0]), effect(totals[1]), role("", SUBJECT, &[again])];
    let story = Stw::in_which("Bob", "tick", &[]).verb("tick", &tick).play();
    assert_holds(&story, "Score == 0.8333334 and GlobalBNumberBox == 0.16666667");
}

#[test]
fn the_rest_of_the_arithmetic() {
    check(
        "sum(1, product(2, difference(5, quotient(3, 2)))) => 8
        inverse(absval(-3)) => -3
        bigger(1, smaller(2, 3)) => 2
        BBigger(Mini, BSmaller(BInverse(BAbsval(-0.5)), 0)) => -0.5
        BSum4(0.5, 0.5, 0.5, 0) => 0.75
        Blend4(0.5, 0, 0.25, 0, 0, 0, 0.25, 0) => 0.25
        MixedQuotient(0.5, 2) => 0.25
        MixedQuotient(0.5, 0.1) => 0.5
        MixedQuotient(0.5, -0.1) => -0.5
        BNumber2UNumber(0.5) => 0.75
        UNumber2BNumber(-0.5) => 0
        Boolean2Number(EOR(true, false)) => 1
        PickUpperIf(false, 0.1, 0.2) => 0.2
        BNumber2Quantifier(7) => Quantifier:extra huge
        BNumber2Quantifier(sum(7, 0)) => Quantifier:extra huge
        BNumber2Quantifier(sum(0.1, 0)) => Quantifier:medium-large
        BNumber2Quantifier(sum(-0.1, 0)) => Quantifier:medium
        Adverb2Scaler(Quantifier:how much?) => 0
        twice(0.5) => 0.6666666
        AND(unipolar(Actor:Ann), >(BNumber2UNumber(0), 0.4)) => true
        <(BAbsval(Random), 1) => true
        >(quotient(1, 0), 0) => fails
        >(BQuotient(0.5, 0), 0) => fails
        >(MixedQuotient(0.5, 0), 0) => fails
        >(BlendBothily(0.5, 0.5, 1), 0) => fails
        >(Blend(0.5, 0.5, -1), 0) => fails
        >(Blend(0.5, 0.5, Suitability(Quantifier:medium, 0)), 0) => fails
        SetTimid_Bold(Actor:Cy, 1); >(Blend(0.5, 0.5, Timid_Bold(Actor:Cy)), 0) => fails",
    );
}

#[test]
fn conditions_stop_early_and_pass_failure_on() {
    check(
        "AND3(true, false, ?Boolean?) => false
        AND4(true, true, true, ?Boolean?) => fails
        OR3(false, true, ?Boolean?) => true
        OR4(false, ?Boolean?, true, true) => fails
        NOT(OR(false, >(1, 2))) => true
        IsAMemberOf3Set(Quantifier:huge) => true
        IsAMemberOf5Set(Quantifier:very small) => false
        IsAMemberOf7Set(Quantifier:very small) => true
        IsAMemberOf9Set(Quantifier:very small) => false
        QuantifierIsInterrogative(This5Quantifier) => false
        QuantifierIsInterrogative(Quantifier:how much?) => true
        QuantifierIsInterrogative(Past5Quantifier(ThisCausalEvent)) => fails
        AND(ReactingActorIsAWitness, ReactingActorIsInvolved) => true",
    );
}

#[test]
fn each_family_of_iterators_visits_its_own_set() {
    check(
        "SetActive(Actor:Cy, false); Actor@Tally(true) => 2
        SetActive(Actor:Cy, false); PickBestActor(true, Timid_Bold(CandidateActor)) => Actor:Cy
        Actor@Sum(Female(CandidateActor), 0.5) => 0.5
        >(Actor@Average(false, 0.5), 0) => fails
        SetInPlay(Prop:key, false); Prop@Tally(true) => 1
        PickBestProp(true, BInverse(Cheap_Dear(CandidateProp))) => Prop:lamp
        Prop@Sum(true, Cheap_Dear(CandidateProp)) => BSum(BSum(0, 0.3), 0)
        Stage@Average(true, 0.5) => 0.3333333
        Stage@Tally(true) => 2
        PickBestStage(NOT(DoorOpen(CandidateStage)), 0) => Stage:vault
        PickBestVerb(true, 0) => Verb:once upon a time
        PickBestVerb(true, Trivial_Momentous(CandidateVerb)) => Verb:offer
        PickBestQuantifier(true, Suitability(CandidateQuantifier, 0.2)) => Quantifier:medium-large
        PickBestActorTrait(true, CorrespondingWeight(Actor:Cy, CandidateActorTrait)) => ActorTrait:Timid_Bold
        PickBestActorTrait(true, CorrespondingActorTrait(Actor:Ann, CandidateActorTrait)) => ActorTrait:Plain_Fair
        PickBestMoodTrait(true, CorrespondingMoodTrait(Actor:Ann, CandidateMoodTrait)) => MoodTrait:Disgusted_Aroused
        PickBestPropTrait(true, CorrespondingPropTrait(Prop:key, CandidatePropTrait)) => PropTrait:Cheap_Dear
        PickBestStageTrait(true, 0) => StageTrait:Dark_Bright
        Female(PickBestActor(true, Mini)) => fails
        Event@Tally(true) => 4
        PastPageNumber(PickBestEvent(true, 0)) => 0
        Actor@Tally(>(Actor@Tally(Female(CandidateActor)), 0)) => 3",
    );
}

#[test]
fn the_history_book() {
    check(
        "EventCount => 5
        ThisPageNumber => 4
        CountEvents(true) => 5
        CountCausalEvents(true) => 4
        EventHappened(AreSameVerb(PastVerb(CandidateEvent), Verb:offer)) => true
        EventHappened(AND(AreSameVerb(Verb:greet, PastVerb(CandidateEvent)), AreSameActor(PastSubject(CandidateEvent), Actor:Cy))) => false
        CausalEventHappened(AreSameVerb(PastVerb(CandidateEvent), ThisVerb)) => false
        EventHappened(?Boolean?) => false
        PastTime(LookUpEvent(AreSameActor(PastSubject(CandidateEvent), Actor:Bob))) => 5
        PastTime(LookUpCausalEvent(AreSameActor(PastSubject(CandidateEvent), Actor:Bob))) => 4
        AreSameEvent(LookUpEvent(false), ThisCausalEvent) => fails
        AreSameEvent(LookUpCausalEvent(false), ThisCausalEvent) => fails
        ElapsedTimeSince(MainClauseIs(ReactingActor, Verb:greet, Actor:Cy)) => 3
        ElapsedTimeSince(false) => 5
        EventHappened(MainClauseIs(Actor:Bob, Verb:wave, Actor:Fate)) => false
        EventHappened(MainClauseIs(Actor:Bob, Verb:look, Actor:Ann)) => false
        EventHappened(MainClauseIs(Actor:Bob, Verb:look, Actor:Bob)) => true
        EventHappened(MainClauseIs(Actor:Bob, ThisVerb, ThisDirObject)) => true
        CountEvents(NOT(MainClauseIs(Actor:Ann, Verb:wave, PastDirObject(CandidateEvent)))) => 2",
    );
}

#[test]
fn sockets_of_this_event_and_of_past_ones() {
    check(
        "ThisDirObject => Actor:Cy
        This7Actor => Actor:Ann
        This4Prop => Prop:key
        ThisLocation => Stage:inn
        ThisTime => 5
        ThisHijacked => false
        Female(This4Actor) => fails
        Past3Prop(ThisCausalEvent) => Prop:lamp
        Past4Actor(ThisCausalEvent) => Actor:Ann
        PastLocation(ThisCausalEvent) => Stage:inn
        PastHijacked(ThisCausalEvent) => false
        PastDirObject(PastCausalEvent(ThisCausalEvent)) => Actor:Cy
        AreSameActor(PastDirObject(ThisCausalEvent), Actor:Ann) => fails
        AreSameActor(Past3Actor(ThisCausalEvent), Actor:Ann) => false
        AreSameActor(Past7Actor(ThisCausalEvent), Past9Actor(ThisCausalEvent)) => true
        CountEvents(NOT(AreSameActor(PastDirObject(CandidateEvent), Actor:Ann))) => 2
        Quantifier2BNumber(Past5Quantifier(ThisCausalEvent)) => 0
        Suitability(Past5Quantifier(ThisCausalEvent), 0) => 1
        sum(ThisBelief(Actor:Ann), PastBelief(Actor:Ann, ThisCausalEvent)) => 0
        PastWhoKnows(Actor:Cy, ThisCausalEvent) => true
        PastWhoKnows(Actor:Fate, ThisCausalEvent) => false
        CountEvents(PastWhoKnows(Actor:Cy, CandidateEvent)) => 4
        ThisWhoKnows(ThisDirObject) => true
        SetScore(Boolean2Number(ThisWhoKnows(ThisSubject))); Score => 0",
    );
}

#[test]
fn traits_views_and_how_they_start() {
    check(
        "Timid_Bold(ReactingActor) => 0.4
        SetTimid_Bold(Actor:Cy, BSum(0.5, Timid_Bold(Actor:Ann))); Timid_Bold(Actor:Cy) => 0.5
        SetPlain_Fair(Actor:Cy, 0); PPlain_Fair(Actor:Bob, Actor:Cy) => 0.6
        PTimid_Bold(Actor:Bob, Actor:Cy) => 0.3
        PTimid_Bold(Actor:Ann, Actor:Cy) => 0.4
        PTimid_Bold(Actor:Cy, Actor:Cy) => 0.4
        PTimid_Bold(Actor:Bob, Actor:Ann) => -0.18
        PPlain_Fair(Actor:Bob, Actor:Ann) => 0.2
        CPlain_Fair(Actor:Bob, Actor:Ann) => -0.9999
        CCool_Volatile(Actor:Bob, Actor:Cy) => 0.5
        SetCTimid_Bold(Actor:Ann, Actor:Cy, 0.1); CorrespondingCActorTrait(Actor:Ann, Actor:Cy, ActorTrait:Timid_Bold) => 0.1
        SetPTimid_Bold(Actor:Ann, Actor:Cy, 0.1); CorrespondingPActorTrait(Actor:Ann, Actor:Cy, ActorTrait:Timid_Bold) => 0.1
        PCheap_Dear(Actor:Ann, Prop:key) => 0.3
        CCheap_Dear(Actor:Ann, Prop:key) => 0.99
        PDark_Bright(Actor:Bob, Stage:mill) => 0
        CDark_Bright(Actor:Bob, Stage:mill) => -0.99
        CorrespondingStageTrait(Stage:mill, StageTrait:Dark_Bright) => 0.7
        Timid_BoldWeight(Actor:Cy) => 0.5
        PTimid_BoldWeight(Actor:Bob, Actor:Cy) => 0.25
        CorrespondingPWeight(Actor:Bob, Actor:Cy, ActorTrait:Plain_Fair) => 0
        GreatestCValue(Actor:Bob, Actor:Ann) => 0
        LeastCValue(Actor:Bob, Actor:Ann) => -0.9999
        VisibleActorTrait(ActorTrait:Plain_Fair) => true
        VisibleActorTrait(ActorTrait:Cool_Volatile) => false
        Kinship(Actor:Bob, Actor:Cy) => 0.5
        SetKinship(Actor:Bob, Actor:Ann, 0.3); Kinship(Actor:Ann, Actor:Bob) => 0
        Tired_Energetic(Actor:Bob) => 0",
    );
    let story = after_feeling(&["AdjustDebt_Grace(Actor:Ann, Actor:Cy, 0.5)"], &[]);
    assert_holds(&story, "view(Ann, Cy).debt_Grace == 0.5 and view(Cy, Ann).debt_Grace == 0");
}

#[test]
fn the_state_of_actors_props_and_stages() {
    check(
        "SetUnconscious(Actor:Cy, true); AND(Unconscious(Actor:Cy), Active(Actor:Cy)) => true
        SetDontMoveMe(Actor:Cy, true); DontMoveMe(Actor:Cy) => true
        SetTargetStage(Actor:Cy, Stage:mill); TargetStage(Actor:Cy) => Stage:mill
        ActorLocation(Actor:Fate) => Stage:nowhere
        OccupiedUntil(Actor:Cy) => 6
        SetSpyingOn(Actor:Cy, Actor:Ann, 20); SpyingOn(Actor:Cy) => Actor:Fate
        SetOnThePhoneWith(Actor:Cy, Actor:Ann); OnThePhoneWith(Actor:Ann) => Actor:Cy
        SetOnThePhoneWith(Actor:Cy, Actor:Ann); OnThePhoneWith(Actor:Cy) => Actor:Fate
        KnowsActor(Actor:Bob, Actor:Ann) => false
        SetKnowsActor(Actor:Bob, Actor:Ann, true); KnowsActor(Actor:Bob, Actor:Ann) => true
        SetKnowsProp(Actor:Bob, Prop:key, false); KnowsProp(Actor:Bob, Prop:key) => false
        SetKnowsStage(Actor:Bob, Stage:mill, true); KnowsStage(Actor:Bob, Stage:mill) => true
        Owner(Prop:lamp) => Actor:Fate
        SetOwner(Prop:key, Actor:Cy); AND(Carried(Prop:key), AreSameActor(Owner(Prop:key), Actor:Cy)) => true
        SetOwner(Prop:key, Past7Actor(ThisCausalEvent)); Owner(Prop:key) => Actor:Bob
        SetCarried(Prop:key, false); Carried(Prop:key) => false
        SetCarried(Prop:lamp, true); Carried(Prop:lamp) => true
        SetLocation(Prop:key, Stage:mill); AND(Carried(Prop:key), AreSameStage(PropLocation(Prop:key), Stage:mill)) => true
        SetVisible(Prop:key, false); Visible(Prop:key) => false
        InPlay(Prop:nothing) => true
        Prop@Tally(NOT(AreSameProp(CandidateProp, Prop:nothing))) => 2
        SetDoorOpen(Stage:mill, false); Stage@Tally(true) => 1
        StageOwner(Stage:inn) => Actor:Fate
        SetActive(Actor:Cy, false); ActorsOnStage(Stage:inn) => 3
        ActorsOnStage(Stage:nowhere) => 0
        sum(XCoord(Stage:mill), YCoord(Stage:mill)) => 0.035
        SetXCoord(Stage:mill, 0.5); SetYCoord(Stage:mill, 0.5); sum(XCoord(Stage:mill), YCoord(Stage:mill)) => 0
        SetUnwelcoming_Homey(Actor:Ann, Stage:inn, 0.3); Unwelcoming_Homey(Actor:Ann, Stage:inn) => 0.3
        TimeToPrepare(Verb:look) => 2
        TimeToExecute(Verb:once upon a time) => 0
        sum(TotalActors, product(10, sum(TotalProps, product(10, TotalStages)))) => 434
        TotalVerbs => 12
        sum(sum(StoryTime, StoryMinute), sum(StoryHour, StoryDay)) => 10
        StartEpilogue(true); StoryIsOver => false
        SetStoryIsOver(true); StoryIsOver => true",
    );
}

#[test]
fn global_boxes_start_unset_and_the_others_at_the_first_word() {
    check(
        "AreSameBNumber(Score, 0) => fails
        >(BSum3(0, 0, GlobalBNumberBox), -1) => fails
        AreSameActor(GlobalActorBox, Actor:Ann) => fails
        SetScore(0.5); Score => 0.5
        FillGlobalVerbBox(ThisVerb); GlobalVerbBox => Verb:offer
        FillVerbBNumberBox(0.5); FillVerbBNumberBox(Score); VerbBNumberBox => 0.5
        RoleBNumberBox => 0
        VerbActorBox => Actor:Fate
        VerbPropBox => Prop:nothing
        RoleStageBox => Stage:nowhere
        RoleVerbBox => Verb:once upon a time
        PastPageNumber(VerbEventBox) => 0
        FillVerbEventBox(ThisCausalEvent); PastPageNumber(VerbEventBox) => 3",
    );
    assert_holds(&after_feeling(&["FillRoleActorBox(ReactingActor)"], &[]), "RoleActorBox == Bob");
}
