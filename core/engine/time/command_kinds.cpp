#include "core/engine/time/command_kinds.h"

namespace tumble::engine {
namespace {

bool isCosmetic(const scene::ObjectChange& change)
{
    if (!change.before || !change.after) {
        return false;
    }
    scene::Object plain = *change.after;
    plain.name = change.before->name;
    plain.hidden = change.before->hidden;
    plain.locked = change.before->locked;
    plain.probe = change.before->probe;
    return plain == *change.before;
}

bool isCosmetic(const scene::WorldChange& change)
{
    scene::WorldSettings plain = change.after;
    plain.plots = change.before.plots;
    return plain == change.before;
}

std::string describe(const scene::Edit& edit)
{
    if (edit.objects.empty()) {
        return edit.world ? "Changed the world" : "Changed a material";
    }
    const auto& [before, after] = edit.objects.front();
    const std::size_t more = edit.objects.size() - 1;
    const std::string verb = before && after ? "Changed " : after ? "Added " : "Deleted ";
    return verb + (after ? after : before)->label() + (more > 0 ? " and " + std::to_string(more) + " more" : "");
}

} // namespace

bool changesTheFuture(const Command& command)
{
    if (const auto* edit = std::get_if<scene::Edit>(&command)) {
        return !edit->materials.empty() || (edit->world && !isCosmetic(*edit->world)) ||
               !std::ranges::all_of(edit->objects, [](const auto& change) { return isCosmetic(change); });
    }
    return !std::holds_alternative<Release>(command) && !std::holds_alternative<LetGo>(command);
}

std::optional<Marker> markerFor(const LoggedCommand& logged, const scene::Scene& scene)
{
    const auto byHand = [&](const std::string& verb, const std::string& id) {
        const scene::ObjectPtr object = scene.find(id);
        return Marker{logged.step, Marker::Kind::Hand, verb + (object ? " " + object->label() : "")};
    };
    const auto visit = [&]<class Specific>(const Specific& command) -> std::optional<Marker> {
        if constexpr (std::is_same_v<Specific, scene::Edit>) {
            return Marker{logged.step, Marker::Kind::Edit, describe(command)};
        } else if constexpr (std::is_same_v<Specific, Grab> || std::is_same_v<Specific, GrabPoint>) {
            return byHand("Pulled", command.id);
        } else if constexpr (std::is_same_v<Specific, Throw>) {
            return byHand("Threw", command.id);
        } else if constexpr (std::is_same_v<Specific, Poke> || std::is_same_v<Specific, PokePoint>) {
            return byHand("Poked", command.id);
        } else if constexpr (std::is_same_v<Specific, Shoot>) {
            return byHand("Shot", {});
        } else if constexpr (std::is_same_v<Specific, Cut>) {
            return byHand("Slashed", {});
        }
        return std::nullopt;
    };
    return changesTheFuture(logged.command) ? std::visit(visit, logged.command) : std::nullopt;
}

std::vector<Command> catchingUp(const Tape<LoggedCommand>& log, std::size_t taken, const Command& next)
{
    scene::Edit edits;
    std::map<std::string, int> holds;
    for (std::size_t i = taken; i < log.size(); ++i) {
        if (const auto* edit = std::get_if<scene::Edit>(&log[i].command)) {
            edits.append(*edit);
        } else if (const auto* hold = std::get_if<Hold>(&log[i].command)) {
            std::ranges::for_each(hold->ids, [&](const std::string& id) { ++holds[id]; });
        } else if (const auto* letGo = std::get_if<LetGo>(&log[i].command)) {
            std::ranges::for_each(letGo->ids, [&](const std::string& id) { --holds[id]; });
        }
    }
    // An undo of a later edit must cancel it here, and not first let it do what cannot be undone.
    const auto* nextEdit = std::get_if<scene::Edit>(&next);
    edits.append(nextEdit ? *nextEdit : scene::Edit{});
    Hold hold;
    LetGo letGo;
    for (const auto& [id, count] : holds) {
        std::fill_n(std::back_inserter(count > 0 ? hold.ids : letGo.ids), std::abs(count), id);
    }
    std::vector<Command> commands{Release{}};
    if (!edits.changesNothing()) {
        commands.emplace_back(std::move(edits));
    }
    commands.emplace_back(std::move(hold));
    commands.emplace_back(std::move(letGo));
    if (!nextEdit) {
        commands.push_back(next);
    }
    return commands;
}

} // namespace tumble::engine
