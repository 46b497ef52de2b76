#include "core/exchange/particle_files.h"

#include "core/scene/value.h"

#include <bit>

namespace tumble::exchange {
namespace {

template <class Number>
void append(std::string& bytes, std::endian order, std::initializer_list<Number> numbers)
{
    for (const Number number : numbers) {
        for (int byte = 0; byte < 4; ++byte) {
            const int shift = 8 * (order == std::endian::big ? 3 - byte : byte);
            bytes += static_cast<char>(std::bit_cast<std::uint32_t>(number) >> shift);
        }
    }
}

} // namespace

std::string plyOf(std::span<const Particle> particles, double time)
{
    std::string bytes = "ply\nformat binary_little_endian 1.0\ncomment time " + scene::Value(time).toJson() +
                        "\nelement vertex " + std::to_string(particles.size()) + '\n';
    for (const std::string property : {"x", "y", "z", "vx", "vy", "vz", "radius"}) {
        bytes += "property float " + property + '\n';
    }
    bytes += "end_header\n";
    for (const auto& [at, radius, velocity, mass] : particles) {
        append(bytes, std::endian::little, {at.x, at.y, at.z, velocity.x, velocity.y, velocity.z, radius});
    }
    return bytes;
}

std::string vtkOf(std::span<const Particle> particles, double time)
{
    const std::string count = std::to_string(particles.size());
    std::string bytes = "# vtk DataFile Version 3.0\ntime " + scene::Value(time).toJson() +
                        "\nBINARY\nDATASET POLYDATA\nPOINTS " + count + " float\n";
    const auto appendVectors = [&](Vec3 Particle::*member) {
        for (const Particle& particle : particles) {
            const Vec3 vector = particle.*member;
            append(bytes, std::endian::big, {vector.x, vector.y, vector.z});
        }
    };
    appendVectors(&Particle::position);
    bytes += "\nVERTICES " + count + ' ' + std::to_string(2 * particles.size()) + '\n';
    for (std::uint32_t point = 0; point < particles.size(); ++point) {
        append(bytes, std::endian::big, {1U, point});
    }
    bytes += "\nPOINT_DATA " + count + "\nVECTORS velocity float\n";
    appendVectors(&Particle::velocity);
    bytes += "\nSCALARS radius float 1\nLOOKUP_TABLE default\n";
    for (const Particle& particle : particles) {
        append(bytes, std::endian::big, {particle.radius});
    }
    return bytes + '\n';
}

} // namespace tumble::exchange
