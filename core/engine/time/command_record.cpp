#include "core/engine/time/command_record.h"

#include "core/scene/edit_record.h"
#include "core/scene/spelling.h"

#include <algorithm>
#include <span>

namespace tumble::engine {
namespace {

using scene::Value;

// In the order of Command. Files hold these names.
constexpr std::array<std::string_view, std::variant_size_v<Command>> kNames{
    "edit",  "grab",  "release", "throw",     "poke", "shoot",    "hold",
    "letGo", "place", "reset",   "grabPoint", "cut",  "pokePoint"};

/// Visits the members of the commands that are plain data, in the order in which files hold them.
template <class Specific, class Visit>
void forMembers(Specific& c, Visit& visit)
{
    if constexpr (std::is_same_v<Specific, Grab>) {
        visit.all(c.id, c.localPoint, c.target);
    } else if constexpr (std::is_same_v<Specific, GrabPoint>) {
        visit.all(c.id, c.point, c.target);
    } else if constexpr (std::is_same_v<Specific, PokePoint>) {
        visit.all(c.id, c.point, c.change);
    } else if constexpr (std::is_same_v<Specific, Cut>) {
        visit.all(c.blade[0], c.blade[1], c.blade[2]);
    } else if constexpr (std::is_same_v<Specific, Throw>) {
        visit.all(c.id, c.velocity);
    } else if constexpr (std::is_same_v<Specific, Poke>) {
        visit.all(c.id, c.localPoint, c.change);
    } else if constexpr (std::is_same_v<Specific, Hold>) {
        visit.all(c.ids);
    } else if constexpr (std::is_same_v<Specific, LetGo>) {
        visit.all(c.putBack, c.ids);
    } else if constexpr (std::is_same_v<Specific, Place>) {
        visit.all(c.id, c.pose.position, c.pose.rotation);
    } else if constexpr (std::is_same_v<Specific, ResetMotion>) {
        visit.all(c.id, c.position, c.rotation, c.velocity, c.angularVelocity);
    }
}

/// Lays members out as one flat list. A list of ids takes all the rest of it.
struct Packer {
    Value::List items;

    void all(const auto&... members) { (one(members), ...); }

    template <class Member>
    void one(const Member& member)
    {
        if constexpr (std::is_same_v<Member, bool> || std::is_same_v<Member, std::string>) {
            items.emplace_back(member);
        } else if constexpr (std::is_arithmetic_v<Member>) {
            items.emplace_back(static_cast<double>(member));
        } else if constexpr (std::is_same_v<Member, std::vector<std::string>>) {
            items.insert(items.end(), member.begin(), member.end());
        } else if constexpr (std::is_same_v<Member, Quat>) {
            all(member.x, member.y, member.z, member.w);
        } else {
            all(member.x, member.y, member.z);
        }
    }
};

struct Unpacker {
    std::span<const Value> items;
    bool good = true;

    void all(auto&... members) { (one(members), ...); }

    template <class Member, class Stored>
    void take(Member& member, const Stored* (Value::*get)() const)
    {
        const Stored* stored = items.empty() ? nullptr : (items.front().*get)();
        items = items.subspan(items.empty() ? 0 : 1);
        if constexpr (std::is_same_v<Stored, double>) {
            good = good && stored && *stored >= std::numeric_limits<Member>::lowest() &&
                   *stored <= std::numeric_limits<Member>::max();
        }
        if (good = good && stored; good) {
            member = static_cast<Member>(*stored);
        }
    }

    template <class Member>
    void one(Member& member)
    {
        if constexpr (std::is_same_v<Member, bool>) {
            take(member, &Value::flag);
        } else if constexpr (std::is_same_v<Member, std::string>) {
            take(member, &Value::text);
        } else if constexpr (std::is_arithmetic_v<Member>) {
            take(member, &Value::number);
        } else if constexpr (std::is_same_v<Member, std::vector<std::string>>) {
            while (!items.empty()) {
                one(member.emplace_back());
            }
        } else if constexpr (std::is_same_v<Member, Quat>) {
            all(member.x, member.y, member.z, member.w);
        } else {
            all(member.x, member.y, member.z);
        }
    }
};

template <std::size_t Index = 0>
Command blankCommand(std::size_t index)
{
    if constexpr (Index + 1 < std::variant_size_v<Command>) {
        return index == Index ? Command(std::in_place_index<Index>) : blankCommand<Index + 1>(index);
    } else {
        return Command(std::in_place_index<Index>);
    }
}

} // namespace

CommandRecords::CommandRecords(const scene::Scene& start, std::filesystem::path folder)
    : folder_(std::move(folder)), document_(start)
{
    std::ranges::for_each(start.objects(), [this](const scene::ObjectPtr& object) { number(object); });
}

void CommandRecords::number(const scene::ObjectPtr& object)
{
    if (object && numbers_.try_emplace(object, objects_.size()).second) {
        objects_.push_back(object);
    }
}

Value CommandRecords::write(const Command& command)
{
    Value::Record record{{"do", std::string(kNames.at(command.index()))}};
    if (const auto* edit = std::get_if<scene::Edit>(&command)) {
        Value::List again;
        for (const scene::ObjectChange& change : edit->objects) {
            const auto known = numbers_.find(change.after);
            again.push_back(known != numbers_.end() ? Value(static_cast<double>(known->second)) : Value());
            number(change.after);
        }
        record.push_back({"with", scene::editRecord(*edit, folder_)});
        record.push_back({"again", std::move(again)});
    } else if (const auto* shoot = std::get_if<Shoot>(&command)) {
        record.push_back({"with", scene::editRecord({.objects = {{nullptr, shoot->shot}}}, folder_)});
    } else {
        Packer packer;
        std::visit([&](auto specific) { forMembers(specific, packer); }, command);
        record.push_back({"with", std::move(packer.items)});
    }
    return record;
}

Result<Command> CommandRecords::read(const Value& record)
{
    const Value* name = record.find("do");
    const Value* with = record.find("with");
    const auto* const known = name && name->text() ? std::ranges::find(kNames, *name->text()) : kNames.end();
    if (known == kNames.end() || !with) {
        return Error{"a command is not known"};
    }
    Command command = blankCommand(known - kNames.begin());
    if (std::holds_alternative<scene::Edit>(command)) {
        return readEdit(record);
    }
    const Error incomplete{"the command " + scene::inQuotes(*known) + " is incomplete"};
    if (std::holds_alternative<Shoot>(command)) {
        const Result<scene::Edit> added = scene::readEdit({}, *with, folder_);
        return added && added->objects.size() == 1 ? Result<Command>(Shoot{added->objects.front().after}) : incomplete;
    }
    Unpacker unpacker{with->list() ? std::span(*with->list()) : std::span<const Value>()};
    std::visit([&](auto& specific) { forMembers(specific, unpacker); }, command);
    return unpacker.good ? Result<Command>(std::move(command)) : incomplete;
}

Result<Command> CommandRecords::readEdit(const Value& record)
{
    Result<scene::Edit> edit = scene::readEdit(document_.scene(), *record.find("with"), folder_);
    if (!edit) {
        return edit.error();
    }
    const Value* again = record.find("again");
    if (!again || !again->list() || again->list()->size() != edit->objects.size()) {
        return Error{"an edit is incomplete"};
    }
    for (std::size_t i = 0; i < edit->objects.size(); ++i) {
        scene::ObjectPtr& after = edit->objects[i].after;
        if (const double* known = (*again->list())[i].number()) {
            const bool exists = *known >= 0.0 && *known < static_cast<double>(objects_.size());
            const scene::ObjectPtr earlier = exists ? objects_[static_cast<std::size_t>(*known)] : nullptr;
            if (!earlier || !after || earlier->id != after->id) {
                return Error{"an edit brings back an object that there never was"};
            }
            after = earlier;
        }
        number(after);
    }
    const Result<scene::ChangeSet> applied = document_.apply(*edit);
    return applied ? Result<Command>(std::move(*edit)) : applied.error();
}

} // namespace tumble::engine
