# Compares the scene that the manual's script builds with the JSON reply, through Godot's physics.
extends SceneTree

var world = Node2D.new()
var frames = 0

func _initialize():
    world.set_script(load("res://world.gd"))
    root.add_child(world)

func is_blocked(point):
    return not world.get_world_2d().direct_space_state.intersect_point(point).empty()

func is_water(reply, row, column):
    return column >= 0 and column < reply.w and reply.grid[row][column] == "."

# Water blocks a whole cell, and the edge of the land beside it.
func faults_in(reply):
    var faults = []
    var heights = world.ground.map_data
    for row in int(reply.h):
        for column in int(reply.w):
            var middle = Vector2(column, row) * 16 + Vector2(8, 8)
            var water = is_water(reply, row, column)
            if is_blocked(middle) != water:
                faults.append(["collision", row, column])
            if is_water(reply, row, column - 1) and not is_blocked(middle - Vector2(7, 0)):
                faults.append(["shore", row, column])
            if round(heights[row * reply.w + column] * 32768 / world.PEAK) != reply.heights[row][column]:
                faults.append(["height", row, column])
            if (world.get_node("biomes").get_cell(column, row) == TileMap.INVALID_CELL) != water:
                faults.append(["biome", row, column])
    for i in reply.starts.size():
        var cell = (world.get_node("start %d" % (i + 1)).position / 16).floor()
        if [cell.y, cell.x] != reply.starts[i]:
            faults.append(["start", i + 1])
    return faults

# A TileMap makes its bodies after the first frame.
func _iteration(_delta):
    frames += 1
    if frames == 3:
        var file = File.new()
        file.open("res://world.json", File.READ)
        var reply = parse_json(file.get_as_text())
        var faults = faults_in(reply)
        if faults == []:
            print("Godot agrees on %d cells and %d starts" % [reply.h * reply.w, reply.starts.size()])
        else:
            print("Faults: ", faults)
        quit()
