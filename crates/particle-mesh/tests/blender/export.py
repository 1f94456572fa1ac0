"""Builds the models in this folder and exports them. Run it here: blender --background --python export.py

The sign is an L-shaped prism, 2 wide, 3 tall and 1 deep, whose faces at the front and back are concave. It shows a
picture of four colours. The lamp is a mirrored and turned child of it, of a plain colour.
"""

import math
import os
import tempfile

import bpy
import numpy

# The glTF exporter of Blender 3.4 still uses this name.
numpy.bool = bool

OUTLINE = [(2, 0), (2, 1), (1, 1), (1, 3), (0, 3), (0, 0)]
HERE = os.getcwd()


def picture(name, file_format):
    """Red at the top left, green at the top right, blue at the bottom left, and clear yellow at the bottom right."""
    image = bpy.data.images.new(name, 16, 16, alpha=file_format == "PNG")
    quarters = [[(0, 0, 1, 1), (1, 1, 0, 0)], [(1, 0, 0, 1), (0, 1, 0, 1)]]
    image.pixels = [channel for y in range(16) for x in range(16) for channel in quarters[y // 8][x // 8]]
    image.filepath_raw = os.path.join(tempfile.mkdtemp(), name)
    image.file_format = file_format
    image.save()
    return bpy.data.images.load(image.filepath_raw)


def material(name, color=None, image=None):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    nodes = made.node_tree.nodes
    base = nodes["Principled BSDF"].inputs["Base Color"]
    if color:
        base.default_value = color
    if image:
        nodes.new("ShaderNodeTexImage").image = image
        made.node_tree.links.new(nodes["Image Texture"].outputs["Color"], base)
    return made


def sign(image):
    count = len(OUTLINE)
    corners = [(x, y, z) for y in (-0.5, 0.5) for x, z in OUTLINE]
    sides = [(at, at + count, (at + 1) % count + count, (at + 1) % count) for at in range(count)]
    mesh = bpy.data.meshes.new("Sign")
    mesh.from_pydata(corners, [], [range(count), range(2 * count - 1, count - 1, -1), *sides])
    for loop, point in zip(mesh.loops, mesh.uv_layers.new().data):
        x, _, z = corners[loop.vertex_index]
        point.uv = (x / 2, z / 3)
    mesh.materials.append(material("Painted wood", image=image))
    made = bpy.data.objects.new("Sign", mesh)
    bpy.context.collection.objects.link(made)
    return made


def lamp(parent):
    bpy.ops.mesh.primitive_cone_add(vertices=5, radius1=0.4, depth=1, location=(1.5, 0, 2))
    made = bpy.context.object
    made.parent = parent
    made.scale = (-1, 0.5, 1)
    made.rotation_euler = (0, math.radians(20), 0)
    made.data.materials.append(material("Orange", color=(1, 0.2158605, 0, 1)))


def clear():
    bpy.ops.wm.read_factory_settings(use_empty=True)


def gltf(name, file_format="GLB"):
    bpy.ops.export_scene.gltf(filepath=os.path.join(HERE, name), export_format=file_format)


def obj(name, **options):
    bpy.ops.wm.obj_export(filepath=os.path.join(HERE, name), path_mode="COPY", **options)


clear()
gltf("empty.glb")
lamp(sign(picture("four colours.png", "PNG")))
obj("shop sign.obj")
gltf("sign.glb")
gltf("sign.gltf", "GLTF_SEPARATE")
gltf("embedded.gltf", "GLTF_EMBEDDED")

# The sign alone, with a JPEG that a Mapping node moves, turns and repeats.
clear()
tree = sign(picture("photo.jpg", "JPEG")).active_material.node_tree
mapping = tree.nodes.new("ShaderNodeMapping")
mapping.inputs["Location"].default_value = (0.25, 0.5, 0)
mapping.inputs["Rotation"].default_value = (0, 0, math.radians(90))
mapping.inputs["Scale"].default_value = (2, 3, 1)
tree.links.new(tree.nodes.new("ShaderNodeUVMap").outputs["UV"], mapping.inputs["Vector"])
tree.links.new(mapping.outputs["Vector"], tree.nodes["Image Texture"].inputs["Vector"])
gltf("mapped.glb")

# An orange ball, painted by its vertices, with no UVs.
clear()
bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=1, calc_uvs=False)
colors = bpy.context.object.data.color_attributes
colors.active_color = colors.new("Color", "FLOAT_COLOR", "POINT")
colors.render_color_index = 0
for point in colors.active_color.data:
    point.color = (1, 0.2158605, 0, 1)
obj("painted.obj", export_colors=True, export_materials=False, export_normals=False)
gltf("painted.glb")
