// InstanceData in render/passes/instance_table.h: four texels each, and 256 to a row.
layout(binding = 4) uniform sampler2D instances;

layout(location = 0) in vec2 entry; // the instance's number, and what the pass needs to know of it
layout(location = 1) in vec3 position;
layout(location = 2) in float part;
layout(location = 3) in vec2 uv;

vec4 instanceTexel(int which)
{
    int number = int(entry.x + part);
    return texelFetch(instances, ivec2(4 * (number & 255) + which, number >> 8), 0);
}

mat3x4 instanceRows()
{
    return mat3x4(instanceTexel(0), instanceTexel(1), instanceTexel(2));
}

// The eye comes off before the vertex goes on, so that small things far from the origin keep their shape.
vec3 placed(mat3x4 rows)
{
    return position * mat3(rows) + (vec3(rows[0].w, rows[1].w, rows[2].w) - frame.eye);
}

vec3 threeBytes(float number)
{
    return vec3((ivec3(int(number)) >> ivec3(0, 8, 16)) & 255) / 255.0;
}
