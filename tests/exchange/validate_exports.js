// Exports scenes with the program, and has the Khronos validator judge them. Usage: validate_exports.js TUMBLE ROOT

"use strict";

const { execFileSync } = require("child_process");
const fs = require("fs");
const os = require("os");
const path = require("path");
const validator = require("gltf-validator");

const [tumble, root] = process.argv.slice(2);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tumble-exports-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));

// Readers make their own tangents for a normal map, as the format allows.
const harmless = ["MESH_PRIMITIVE_GENERATED_TANGENT_SPACE"];

function scene(name, objects) {
    const file = path.join(folder, name + ".tumble");
    fs.writeFileSync(file, JSON.stringify({ format: "tumble-scene", version: 1, objects }));
    return file;
}

function oddities() {
    const png = path.join(root, "tests/render/references/lit.png");
    const jpeg = path.join(root, "docs/images/gallery.jpg");
    const cup = path.join(root, "resources/scenes/models/cup.obj");
    return scene("oddities", [
        { id: "floor", shape: { type: "plane" }, look: { texture: jpeg } },
        { id: "eye", position: [0, 2, 9], camera: {}, children: [{ id: "torch", light: { type: "spot" } }] },
        { id: "sun", light: {} },
        { id: 'a "cup" ü', position: [3, 1, 0], shape: { type: "mesh", file: cup, maxHulls: 4 }, body: {} },
        { id: "glass", shape: { type: "cone" }, scale: [1, -2, 1], look: { opacity: 0.2, glow: 9, texture: "gone.png" } },
        { id: "bumpy", position: [6, 1, 0], shape: { type: "capsule" }, body: {}, look: { texture: png, normalTexture: png } },
        { id: "gate", shape: { type: "box", sensor: true, layers: [2, 3], collidesWith: [] } },
        {
            id: "shelf", scale: [2, 1, 1], children: [{
                id: "gem", position: [-3, 2, 0], rotation: [0, 0, 30], body: { angularVelocity: [0, 30, 0] },
                shape: { type: "hull", points: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] },
            }],
        },
        { id: "tissue", position: [0, 4, 4], cloth: { resolution: [6, 6], pins: [[0, 0], [5, 0]], mass: 900, stiffness: 500, tearStrain: 0.02 } },
        { id: "thread", position: [0, 4, -4], rope: { segments: 5, attachFrom: "world", mass: 50, breakForce: 20 } },
    ]);
}

async function faultsOf(bytes) {
    try {
        const report = await validator.validateBytes(new Uint8Array(bytes), { ignoredIssues: harmless, maxIssues: 0 });
        const faults = report.issues.messages.filter((issue) => issue.severity <= 1); // errors and warnings
        return faults.map((issue) => `${issue.code} at ${issue.pointer}: ${issue.message}`);
    } catch (refusal) {
        return [String(refusal)];
    }
}

async function main() {
    const examples = path.join(root, "resources/scenes");
    const example = (name) => path.join(examples, name + ".tumble");
    const jobs = [
        ...fs.readdirSync(examples).filter((name) => name.endsWith(".tumble")).map((name) => [path.join(examples, name), "glb", 0]),
        ...["car", "flag", "wrecking_ball"].map((name) => [example(name), "glb", 0.3]),
        [oddities(), "gltf", 0.5],
        [oddities(), "glb", 0.5],
        [scene("empty", []), "glb", 0.1],
    ];
    let failed = 0;
    for (const [file, suffix, seconds] of jobs) {
        const output = path.join(folder, "out." + suffix);
        const env = { ...process.env, XDG_CACHE_HOME: path.join(folder, "cache") };
        execFileSync(tumble, ["export", file, "-o", output, "--seconds", String(seconds)], { env, stdio: "pipe" });
        const faults = await faultsOf(fs.readFileSync(output));
        faults.slice(0, 5).forEach((fault) => console.log(`${path.basename(file)}, ${seconds} s, ${suffix}: ${fault}`));
        failed += faults.length > 0 ? 1 : 0;
    }
    const broken = Buffer.from('{"asset": {"version": "2.0"}, "nodes": [{"rotation": [0, 0, 0, 2]}]}');
    if ((await faultsOf(broken)).length === 0) {
        throw new Error("the validator's findings are not being heard");
    }
    console.log(`${jobs.length - failed} of ${jobs.length} exports pass validator ${validator.version()}`);
    process.exitCode = failed > 0 ? 1 : 0;
}

main();
