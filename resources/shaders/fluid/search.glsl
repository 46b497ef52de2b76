// The search for neighbours, by a whole group of threads together.
//
// A group's particles follow each other in the table of cells, and a row of cells is always the same distance along the
// table. So for each of the nine rows, all that the group may meet is one run of particles. It is read once, a tile at a
// time, into shared memory, where each thread looks through its own part.

#include "common.glsl"

const uint kTileSize = 2u * kGroupSize;

// The bits of a position, and the particle's index. A read of four places may pass the last.
shared uvec4 tile[kTileSize + 3u];
shared uint firstKey;
shared uint lastKey;

struct List {
    uint found;
    uint word; // the next to write
    uint last; // the index that was added last
};

// Keys and slots are not wrapped here: past the end of the table, they count on through up to two more copies of it.
uint slotOf(uint key)
{
    return cellStarts[key & constants.cellMask] + (key >> bitCount(constants.cellMask)) * constants.particleCount;
}

uint particleIn(uint slot)
{
    uint once = min(slot, slot - constants.particleCount);
    return min(once, once - constants.particleCount);
}

// As quadAt reads it: each index after a quad's first completes a word.
void add(inout List list, uint j)
{
    uint shift = 8u * (list.found++ % 4u);
    if (shift != 0u) {
        neighbours[list.word] = list.last >> (shift - 8u) | j << (32u - shift);
        list.word += kListStride;
    }
    list.last = j;
}

// A bit for each of up to 32 places, set if the particle there is within the kernel's support.
uint placesNear(vec3 position, uint first, uint count)
{
    float limit = kSupport * constants.spacing * kSupport * constants.spacing;
    uint near = 0u;
    for (uint done = 0u; done < count; done += 4u) {
        uint four = 0u;
        for (uint k = 0u; k < 4u; ++k) {
            vec3 offset = position - uintBitsToFloat(tile[first + done + k].xyz);
            four |= dot(offset, offset) < limit ? 1u << k : 0u;
        }
        near |= four << done;
    }
    return near & 0xFFFFFFFFu >> (32u - count);
}

// Tests many places before it lists any, since threads that run side by side all wait while one of them lists.
void searchTile(inout List list, uint i, vec3 position, uint begin, uint end)
{
    for (uint first = begin; first < end && list.found < uint(kMaxNeighbours); first += 32u) {
        uint near = placesNear(position, first, min(end - first, 32u));
        for (; near != 0u && list.found < uint(kMaxNeighbours); near &= near - 1u) {
            uint j = tile[first + uint(findLSB(near))].w;
            if (j != i) {
                add(list, j);
            }
        }
    }
}

// Every thread of the group must call this, even past the last particle. Returns how many quads hold a neighbour.
uint listNeighbours(uint i)
{
    uint lane = gl_LocalInvocationID.x;
    vec3 position = pressed[min(i, constants.particleCount - 1u)].xyz;
    uint key = cellKey(cellOf(position));
    if (lane == 0u) {
        firstKey = key;
    } else if (lane == kGroupSize - 1u) {
        lastKey = key;
    }
    barrier();

    // A thread with no particle starts with a full list.
    List list = List(i < constants.particleCount ? 0u : uint(kMaxNeighbours), quadStart(i, 0u), 0u);
    for (int row = 0; row < 9; ++row) {
        uint along = cellKey(ivec3(-1, row % 3 - 1, row / 3 - 1));
        uvec2 own = uvec2(slotOf(key + along), slotOf(key + along + 3u));
        for (uint first = slotOf(firstKey + along), end = slotOf(lastKey + along + 3u); first < end; first += kTileSize) {
            uint size = min(end - first, kTileSize);
            for (uint place = lane; place < size; place += kGroupSize) {
                uint j = particleIn(first + place);
                tile[place] = uvec4(floatBitsToUint(pressed[j].xyz), j);
            }
            barrier();
            uvec2 places = clamp(own, first, first + size) - first;
            searchTile(list, i, position, places.x, places.y);
            barrier();
        }
    }
    uint quads = (list.found + 3u) / 4u;
    for (uint end = min(list.found / 4u + 1u, kQuads) * 4u; list.found < end;) {
        add(list, i);
    }
    return quads;
}
