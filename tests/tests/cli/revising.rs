use crate::with_sparks;
use particle_tests::Studio;
use serde_json::json;

#[test]
fn an_edit_changes_only_its_flags() {
    for studio in with_sparks() {
        studio.apply(
            "set-forces --emitter sparks --drag 2 \n edit-emitter --name sparks --shape ring --radius 4 --at 50",
        );
        let mut expected = studio.system();
        studio.ok("edit-emitter --name sparks --burst 7 --x 3 --radius 6").quietly();
        let emitter = &mut expected["emitters"][0];
        (emitter["emission"]["count"], emitter["position"][0]) = (json!(7), json!(3.0));
        (emitter["extent"]["radius"], emitter["extent"]["innerRadius"]) = (json!(6.0), json!(6.0));
        assert_eq!(studio.system(), expected);
        studio.ok("edit-emitter --name sparks --dir-x 1").quietly().says("360° cone");
        assert_eq!(studio.system()["emitters"][0]["direction"], json!([1.0, 1.0, 0.0]));
        studio.ok("edit-emitter --name sparks --rate 9 --shape disc");
        assert_eq!(studio.system()["emitters"][0]["emission"], json!({"mode": "rate", "rate": 9.0}));
        assert!(studio.system()["emitters"][0]["extent"].get("innerRadius").is_none());
    }
}

#[test]
fn links_follow_a_rename_and_go_with_a_removal() {
    let [studio, _] = with_sparks();
    studio.apply("copy-emitter --name sparks --to bits \n add-subemitter --parent sparks --on death --emitter bits");
    assert_eq!(studio.system()["emitters"][1]["particle"], studio.system()["emitters"][0]["particle"]);
    studio.refuses(1, "rename-emitter --name bits --to sparks").complains("already named");
    studio.ok("rename-emitter --name sparks --to shell");
    studio.ok("add-subemitter --parent shell --on death --emitter bits --probability 0.5").complains("replaced");
    assert_eq!(
        studio.system()["subEmitters"],
        json!([{"parent": "shell", "on": "death", "emitter": "bits", "probability": 0.5}])
    );
    studio.refuses(1, "remove-subemitter --parent shell --on step --emitter bits").complains("no such link");
    studio.ok("remove-emitter --name shell").complains("now emits by itself");
    assert_eq!(studio.system()["subEmitters"], json!([]));
}

#[test]
fn unset_restores_the_document_that_never_had_the_field() {
    let [studio, _] = with_sparks();
    let before = studio.system();
    studio.apply(
        "set-forces --emitter sparks --gravity -3 --speed-keys 0,1
         set-particle --emitter sparks --size-keys 0,2,0 --trail 100
         edit-emitter --name sparks --seed 4 --interval 300 --repeat 2
         add-collider --floor 0",
    );
    studio.refuses(1, "unset --emitter sparks trial").complains("did you mean trail?");
    studio.refuses(1, "unset --emitter sparks glow").complains("not set");
    studio.refuses(1, "unset trail").complains("--emitter");
    studio.ok("unset --emitter sparks gravity speed-keys size,trail seed interval");
    studio.ok("unset colliders");
    assert_eq!(studio.system(), before);
}

#[test]
fn a_dry_run_reports_and_writes_nothing() {
    let [studio, _] = with_sparks();
    studio.ok("render --frame 0 --size 16");
    for line in ["set-forces --gravity -1", "init --width 9", "undo", "apply script.fx", "import system.json"] {
        studio.refuses(0, &format!("{line} --dry-run")).says("nothing was written");
    }
}

#[test]
fn keep_log_changes_only_the_settings() {
    let [studio, _] = with_sparks();
    let mut expected = studio.system();
    studio.ok("init --keep-log --duration 2500");
    expected["durationMs"] = json!(2500);
    assert_eq!(studio.system(), expected);
}

#[test]
fn show_gives_each_emitters_share_of_the_budget() {
    let [studio, _] = with_sparks();
    studio.ok("show").says("centre at (64, 64)").says("\"sparks\": ~40 live, 0.4% of the budget");
}

#[test]
fn import_says_what_it_cannot_carry_over() {
    let [planar, spatial] = with_sparks();
    let mut system = planar.system();
    spatial.write("flat.json", system.to_string()).refuses(1, "import flat.json").complains("use particle-2d import");
    system["author"] = json!("someone");
    system["emitters"][0]["particle"]["sprite"] = json!("puff");
    system["emitters"] = json!([system["emitters"][0], system["emitters"][0]]);
    let studio = Studio::planar();
    studio.write("old/fx.json", system.to_string()).write("old/puff.png", "");
    studio.ok("import old/fx.json").complains("/author").complains("now \"sparks-2\"").complains("copy it beside");
    assert_eq!(studio.system()["emitters"].as_array().unwrap().len(), 2);
}

#[test]
fn move_emitter_changes_the_drawing_order() {
    let studio = Studio::planar();
    studio.apply(&["a", "b", "c"].map(|name| format!("add-emitter --name {name} --burst 1 --lifetime 100\n")).concat());
    for (flags, order) in [("a", "bca"), ("a --before c", "bac"), ("b --before c", "abc"), ("b --before b", "abc")] {
        studio.ok(&format!("move-emitter --name {flags}"));
        let system = studio.system();
        assert_eq!((0..3).map(|index| system["emitters"][index]["name"].as_str().unwrap()).collect::<String>(), order);
    }
    studio.refuses(1, "move-emitter --name a --before d").complains("no emitter is named");
}

#[test]
fn applying_a_script_again_keeps_the_backup_of_what_it_first_replaced() {
    let [studio, _] = with_sparks();
    let log = studio.bytes("actions.json");
    studio.apply("init \n set-forces --drag 1").says("undo brings it back");
    studio.ok("apply script.fx");
    assert_eq!(studio.bytes("actions.json.bak"), log);
}
