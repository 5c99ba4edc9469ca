//! What following nulls must not change or lose.

use nullrtc_golden::{Output, Project, class_path, repository};

use crate::site::BINARY;

const BUG: &str = "static String bug() { return System.getProperty(\"absent\"); }";

/// Compiles the class `Main` with these members.
fn project(members: &str) -> Project {
    let project = Project::new(BINARY);
    let imports = "import java.util.*; import org.jspecify.annotations.*;";
    project.write("src/Main.java", format!("{imports} @NullMarked public class Main {{\n{members}\n}}"));
    project.compile("src", "classes", &["-g"]);
    project
}

fn run(project: &Project, agent: &[&str], jvm: &[&str]) -> Output {
    let agent = project.agent_option(&[&["--on-violation=report"], agent].concat());
    project.java(&[&[&*agent, "-Dnullrtc.log=log", "-cp", "classes"], jvm, &["Main"]].concat())
}

fn verdict(project: &Project) -> Output {
    project.nullrtc(&["report", "log", "--fail-on=main"])
}

#[test]
fn the_messages_of_the_jvms_own_exceptions_stay_as_they_are() {
    let project = project(
        "@Nullable Main next; @Nullable String @Nullable [] names; @Nullable List<@Nullable String> all;
        static void attempt(Runnable work) { try { work.run(); } catch (NullPointerException e) { System.out.println(e); } }
        static void take(@Nullable Object value) {}
        public static void main(String[] none) {
            Main main = new Main();
            String nothing = System.getProperty(\"absent\");
            attempt(() -> take(main.next.next));
            attempt(() -> main.next.next = null);
            attempt(() -> take(main.names[0]));
            attempt(() -> main.names[0] = nothing);
            attempt(() -> main.all.add(0, nothing));
            attempt(() -> take(main.all.get(0)));
            attempt(() -> { String[] local = {nothing}; take(local[0]); local[0].length(); });
        }",
    );
    let plain = project.java(&["-cp", "classes", "Main"]).succeeded().stdout;
    assert_eq!(plain.matches("because").count(), 7, "{plain}");
    assert_eq!(run(&project, &[], &[]).succeeded().stdout, plain);
}

#[test]
fn trails_keep_no_object_alive_and_outlast_a_flood_in_a_small_heap() {
    let project = project(
        "@Nullable Object lawful; String broken = \"\";
        static void take(String value) {}
        public static void main(String[] none) {
            Main survivor = new Main();
            survivor.broken = System.getProperty(\"absent\");
            List<@Nullable String> list = new ArrayList<>();
            var gone = new java.lang.ref.WeakReference<>(list);
            list.add(0, null);
            list = null;
            System.gc();
            System.out.println(gone.get() == null);
            for (int round = 0; round < 400_000; round++) {
                new Main().lawful = null;
                new ArrayList<@Nullable String>().add(null);
            }
            take(survivor.broken);
        }",
    );
    assert_eq!(run(&project, &[], &["-Xmx48m", "-XX:+UseSerialGC"]).succeeded().stdout, "true\n");
    let report = verdict(&project).exited_with(1).stdout;
    assert!(report.contains("echo  Main.take") && report.contains("Failed: 1 finding"), "{report}");
}

#[test]
fn without_trails_only_the_checks_are_logged() {
    let project = project(&format!(
        "{BUG} static int size(String text) {{ return text == null ? 0 : 1; }}
        public static void main(String[] none) {{ bug(); size(System.getProperty(\"absent\")); }}"
    ));
    run(&project, &["--no-trails"], &[]).succeeded();
    let report = verdict(&project).exited_with(1).stdout;
    assert!(!report.contains("  born") && report.contains("Failed: 1 finding"), "{report}");
}

#[test]
fn a_guarded_parameter_is_logged_and_never_thrown() {
    let project = project(
        "static int size(String text) { return text == null ? 0 : 1; }
        public static void main(String[] none) { System.out.println(size(System.getProperty(\"absent\"))); }",
    );
    assert_eq!(run(&project, &[], &["-Dnullrtc.handler=throw"]).succeeded().stdout, "0\n");
    assert!(verdict(&project).exited_with(1).stdout.contains("though the method guards against it"));

    std::fs::remove_file(project.path("log")).unwrap();
    run(&project, &["--suppress=Main#size"], &[]).succeeded();
    verdict(&project).succeeded();
}

#[test]
fn the_log_outlasts_the_system_properties() {
    let project = project(&format!(
        "{BUG} public static void main(String[] none) {{ System.setProperties(new Properties()); bug(); }}"
    ));
    run(&project, &[], &[]).succeeded();
    verdict(&project).exited_with(1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_no_clean_run_and_a_new_log_forgets_it() {
    let project =
        project(&format!("{BUG} public static void main(String[] all) {{ if (Boolean.getBoolean(\"bug\")) bug(); }}"));
    std::os::unix::fs::symlink("/dev/full", project.path("log")).unwrap();
    assert!(run(&project, &[], &["-Dbug=true"]).succeeded().stderr.contains("cannot write"));
    std::fs::remove_file(project.path("log")).unwrap();
    project.write("log", "");
    assert!(verdict(&project).exited_with(1).stdout.contains("but the run is not whole: cannot write the log"));

    std::fs::remove_file(project.path("log")).unwrap();
    run(&project, &[], &[]).succeeded();
    verdict(&project).succeeded();
}

#[test]
fn what_a_program_has_compiled_into_its_cache_is_not_main_code() {
    let project = project(
        "public static void main(String[] folder) throws Exception {
            var loader = new java.net.URLClassLoader(new java.net.URL[] {new java.io.File(folder[0]).toURI().toURL()});
            loader.loadClass(\"Script\").getMethod(\"run\").invoke(null);
        }",
    );
    project.write(
        "script/Script.java",
        "@org.jspecify.annotations.NullMarked public class Script { public static String run() { return null; } }",
    );
    let agent = project.agent_option(&[]);
    for (folder, status) in [("caches/8f3a", 0), ("plugins", 1)] {
        project.compile("script", folder, &[]);
        project.java(&[&agent, "-cp", "classes", "Main", folder]).exited_with(status);
    }
}

/// Its library is made up here: the entry points of that release, and a class whose name ours had too.
#[test]
fn a_class_of_the_first_release_runs_with_its_own_library() {
    let project = project(&format!(
        "{BUG} public static void main(String[] none) throws Exception {{
        Class.forName(\"Sample\").getMethod(\"main\", String[].class).invoke(null, (Object) none); bug(); }}"
    ));
    project.copy_in(repository().join("golden/samples/v1/report"), "old");
    project.write(
        "library/nullrtc/runtime/Checks.java",
        "package nullrtc.runtime; public class Checks {
        public static void nonNull(Object value, String message) { if (value == null) violated(message, null); }
        public static void violated(String message, Throwable exception) { System.err.println(\"old: \" + message); }
    } class Dispatcher {} class Violation {}",
    );
    project.compile("library", "old", &[]);
    let output = run(&project, &[], &["-cp", &class_path(&["classes", "old"])]).succeeded();
    assert!(output.stderr.contains("old: nullrtc[method-parameter]"), "{output:?}");
    assert!(verdict(&project).exited_with(1).stdout.contains("born  Main.bug"));
}

#[test]
fn a_plan_with_observations_applies_in_each_form_and_follows_without_the_agent() {
    let project = project(&format!(
        "{BUG} static void take(String text) {{}} public static void main(String[] none) {{ take(bug()); }}"
    ));
    let options = ["classes", "--on-violation=report", "--trails"];
    project.nullrtc(&[&["instrument"], &options[..], &["-o", "checked"]].concat()).succeeded();
    for plan in ["plan.ron", "plan.json", "plan.bin"] {
        project.nullrtc(&[&["plan"], &options[..], &["-o", plan]].concat()).succeeded();
        project.nullrtc(&["apply", plan, "classes", "-o", "applied"]).succeeded();
        assert!(project.read("applied/Main.class") == project.read("checked/Main.class"), "{plan}");
    }
    let dump = project.nullrtc(&[&["plan"], &options[..], &["--dump=text"]].concat()).succeeded().stdout;
    assert!(dump.contains("follows the result of java.lang.System.getProperty"), "{dump}");

    project.nullrtc(&["runtime", "-o", "runtime.jar"]).succeeded();
    project.java(&["-Dnullrtc.log=log", "-cp", &class_path(&["checked", "runtime.jar"]), "Main"]).succeeded();
    let report = verdict(&project).exited_with(1).stdout;
    assert!(report.contains("echo  Main.take") && report.contains("Failed: 1 finding"), "{report}");
}
