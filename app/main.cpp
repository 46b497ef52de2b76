#include "app/commands/commands.h"
#include "app/run_editor.h"
#include "core/assets/bake.h"
#include "core/base/platform.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace tumble::app {
namespace {

CLI::Validator oneOf(const std::vector<std::string>& words)
{
    return CLI::IsMember(words, CLI::ignore_case);
}

/// Text that `parse` makes something of.
template <class Parse>
CLI::Validator inForm(const std::string& form, Parse parse)
{
    return {[=](const std::string& text) { return parse(text) ? "" : "\"" + text + "\" is not " + form; }, ""};
}

class CommandLine {
public:
    CommandLine()
    {
        app_.set_version_flag("--version", "Tumble " TUMBLE_VERSION);
        app_.add_option("SCENE", editorScene_, "A scene to open in the editor");
        app_.require_subcommand(0, 1);
        addScene(command("check", "Validate a scene and the files that it names",
                         [this] { return check(scene_, console_); }));
        CLI::App& saving =
            command("save", "Write a scene as the editor would", [this] { return save(scene_, output_, console_); });
        addScene(saving);
        addOutput(saving, "The scene file to write");
        addRun();
        addReplay();
        addSweep();
        addBake();
        addImport();
        addExport();
        addRender();
    }

    int execute(int argc, char** argv)
    {
        std::string mistake;
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& shown) {
            return app_.exit(shown);
        } catch (const CLI::ParseError& error) {
            // A misspelt flag is the likelier cause of whatever else is missing.
            const std::vector<std::string> unknown = app_.remaining(true);
            mistake = unknown.empty() ? error.what() : "\"" + unknown.front() + "\" is not expected here";
        }
        const std::filesystem::path scene = editorScene_;
        if (std::error_code ignored;
            !scene.empty() && (chosen_ || (!scene.has_extension() && !exists(scene, ignored)))) {
            mistake = "\"" + editorScene_ + "\" is not a command";
        }
        if (!mistake.empty()) {
            return usageError(mistake);
        }
        if (!chosen_) {
            return runEditor(argc, argv, scene);
        }
        console_ = Console(json_);
        return static_cast<int>(chosen_());
    }

private:
    int usageError(const std::string& text)
    {
        const std::vector<CLI::App*> commands = app_.get_subcommands();
        const std::string name = commands.empty() ? "" : commands.front()->get_name() + " ";
        return static_cast<int>(Console(json_).fail({text + "; see tumble " + name + "--help"}, Exit::Usage));
    }

    CLI::App& command(const std::string& name, const std::string& help, const std::function<Exit()>& action)
    {
        CLI::App& added = *app_.add_subcommand(name, help);
        added.add_flag("--json", json_, "Print the report as one JSON object");
        added.callback([this, action] { chosen_ = action; });
        return added;
    }

    void addOutput(CLI::App& to, const std::string& help) { to.add_option("-o,--output", output_, help)->required(); }

    void addScene(CLI::App& to)
    {
        to.add_option("SCENE", scene_.file, "A .tumble file")->required();
        to.add_option("--set", scene_.sets, "Edit the scene first, as in bob.body.mass=2")
            ->type_name("PATH=VALUE")
            ->check(inForm("PATH=VALUE", [](const std::string& text) { return text.find('=') != std::string::npos; }));
    }

    void addThreads(CLI::App& to)
    {
        to.add_option("--threads", solver_.threads, "Default: one per core")->check(CLI::Range(1, 1024));
    }

    void addSolver(CLI::App& to)
    {
        addThreads(to);
        to.add_option("--particles", solver_.particles, "Where fluid is simulated")
            ->transform(oneOf({"auto", "cpu", "gpu"}));
        to.add_option("--rhi", solver_.rhi, "The API for GPU particles")->transform(oneOf({"opengl", "vulkan"}));
    }

    void addModel(CLI::App& to)
    {
        to.add_option("MODEL", model_.file, "An OBJ, glTF, GLB, STL, FBX, PLY or other model")->required();
        to.add_option("--unit", model_.unit, "Default: as the file states, or else m")
            ->transform(oneOf({"m", "cm", "mm", "in"}));
        to.add_option("--up", model_.up, "The file's up axis")->transform(oneOf({"y", "z"}));
    }

    static CLI::Option* addSeconds(CLI::App& to, double& seconds, const std::string& help)
    {
        return to.add_option("--seconds", seconds, help)->check(inForm("a time of 0 seconds or more", parseSeconds));
    }

    void addRun()
    {
        CLI::App& to = command("run", "Simulate a scene", [this] { return run(scene_, solver_, run_, console_); });
        addScene(to);
        addSolver(to);
        CLI::App& length = *to.add_option_group("Length")->require_option(1);
        addSeconds(length, run_.seconds, "Simulated time");
        length.add_option("--steps", run_.steps, "Fixed steps")
            ->check(CLI::Range(std::int64_t{0}, std::int64_t{1} << 40));
        to.add_option("--at", run_.timedEdits, "Edit the running scene, as in 1.5:world.gravity.y=-1")
            ->type_name("SECONDS:PATH=VALUE")
            ->check(inForm("SECONDS:PATH=VALUE", parseTimedEdit));
        CLI::Option* track = to.add_option("--track", run_.tracks, "A path into the report, such as bob.position.y");
        CLI::Option* csv = to.add_option("--csv", run_.csv, "Write the tracked paths, a row per step")->needs(track);
        track->needs(csv);
        to.add_option("--points", run_.points, "Write every fluid particle at the end, as CSV");
        to.add_option("--record", run_.record, "Write a recording, for replay or the editor");
    }

    void addReplay()
    {
        CLI::App& to = command("replay", "Restore a recording at some time, and report as run does",
                               [this] { return replay(replay_, solver_, console_); });
        to.add_option("FILE", replay_.file, "A recording")->required();
        to.add_option("--seek", replay_.seek, "The time; default: the end")
            ->check(inForm("a time of 0 seconds or more", parseSeconds));
        addSolver(to);
    }

    void addSweep()
    {
        CLI::App& to = command("sweep", "Run a scene for each of many values",
                               [this] { return sweep(scene_, solver_, sweep_, console_); });
        addScene(to);
        addSolver(to);
        to.add_option("--vary", sweep_.axes, "Once or twice, as in ball.body.velocity.elevation=10:80:8")
            ->type_name("PATH=FROM:TO:COUNT")
            ->check(inForm("PATH=FROM:TO:COUNT", isAxis))
            ->required();
        addSeconds(to, sweep_.seconds, "Simulated time of each run")->required();
        to.add_option("--track", sweep_.tracks,
                      "A path into the report, at the end or after max:, min:, mean: or period:")
            ->required();
        to.add_option("--from", sweep_.from, "The time at which max:, min:, mean: and period: begin")
            ->check(inForm("a time of 0 seconds or more", parseSeconds));
        to.add_option("--until", sweep_.until, "End each run at a crossing, as in 'ball.position.y<0'")
            ->check(inForm("PATH<LEVEL or PATH>LEVEL", isCondition));
        CLI::App& output = *to.add_option_group("Output")->require_option(1, 2);
        output.add_option("--csv", sweep_.csv, "Write a row for each run");
        output
            .add_option("--find", sweep_.find, "Search for the value that makes the first track max, min or a number")
            ->check(inForm("max, min or a number", isGoal));
    }

    void addBake()
    {
        CLI::App& to = command("bake", "Write a model's signed distance field", [this] {
            bake_.threads = solver_.threads;
            return bake(model_, bake_, output_, console_);
        });
        addModel(to);
        addOutput(to, "The NRRD file to write");
        addThreads(to);
        to.add_option("--resolution", bake_.resolution,
                      "Voxels on the longest side, " + std::to_string(assets::kMinResolution) + " to " +
                          std::to_string(assets::kMaxResolution))
            ->capture_default_str();
        to.add_option("--mode", bake_.mode, "Shell suits sheets and terrain")
            ->transform(oneOf({"auto", "solid", "shell"}));
    }

    void addImport()
    {
        CLI::App& to = command("import", "Make a scene of a model",
                               [this] { return importModel(model_, body_ == "dynamic", output_, console_); });
        addModel(to);
        addOutput(to, "The scene file to write");
        to.add_option("--body", body_, "Default: static")->transform(oneOf({"static", "dynamic"}));
        to.add_flag("--merge", model_.merge, "Make one shape, without the file's hierarchy and physics");
    }

    void addExport()
    {
        CLI::App& to = command("export", "Write a scene as glTF with physics and motion, or its particles",
                               [this] { return exportScene(scene_, solver_, export_, output_, console_); });
        addScene(to);
        addOutput(to, "A GLB or glTF file, or the name of a PLY or VTK sequence");
        addSolver(to);
        addSeconds(to, export_.seconds, "Simulated time; default: none");
        to.add_option("--fps", export_.framesPerSecond, "Default: every step, or 30 for a sequence")
            ->check(CLI::Range(1, 100'000));
    }

    void addRender()
    {
        CLI::App& to = command("render", "Draw what a scene's first camera sees",
                               [this] { return renderPicture(scene_, solver_, render_, output_, console_); });
        addScene(to);
        addOutput(to, "The PNG file to write, or an MP4, WebM or GIF video");
        addSolver(to);
        addSeconds(to, render_.seconds, "The simulated time of the picture, or of the video's end");
        to.add_option("--size", render_.size, "In pixels")
            ->capture_default_str()
            ->check(inForm("WIDTHxHEIGHT, each from 1 to " + std::to_string(kMaxPictureSide), parseSize));
        to.add_option("--frames", render_.frames, "Time this many frames")->check(CLI::Range(1, 1'000'000));
        to.add_option("--camera", render_.camera, "The id of the camera to look through");
        to.add_option("--follow", render_.follow, "The id of an object that the view moves with");
        to.add_option("--quality", render_.quality, "Default: high")->transform(oneOf(kQualities));
        to.add_option("--view", render_.view, "Default: shaded")->transform(oneOf(kViews));
        to.add_option("--fluid", render_.fluid, "A surface, or coloured spheres")->transform(oneOf(kFluidLooks));
        to.add_option("--fps", render_.framesPerSecond, "A video's frame rate; with a PNG, write a numbered sequence")
            ->check(CLI::Range(1, 240));
        to.add_option("--from", render_.from, "The simulated time of the video's start")
            ->check(inForm("a time of 0 seconds or more", parseSeconds));
        to.add_option("--speed", render_.speed, "Simulated seconds for each second of the video")
            ->check(inForm("a number", parseSeconds) & CLI::Range(0.001, 1000.0));
    }

    CLI::App app_{"Tumble, a physics sandbox. With no command, it opens the editor.", "tumble"};
    std::function<Exit()> chosen_;
    Console console_;
    bool json_ = false;
    std::string editorScene_;
    std::string output_;
    std::string body_;
    SceneOptions scene_;
    SolverOptions solver_;
    ModelOptions model_;
    RunOptions run_;
    ReplayOptions replay_;
    SweepOptions sweep_;
    BakeOptions bake_;
    ExportOptions export_;
    RenderOptions render_;
};

} // namespace
} // namespace tumble::app

int main(int argc, char** argv)
{
    tumble::surviveOversizeWrites();
    try {
        return tumble::app::CommandLine().execute(argc, argv);
    } catch (const std::bad_alloc&) {
        return static_cast<int>(tumble::app::Console().fail({"there is not enough memory"}));
    }
}
