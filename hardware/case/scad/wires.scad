// The cell's two wires. Each leaves its joint towards the USB edge, doubles back in the well, passes
// between the inductor and the post, and turns through the gap in the fence into the end of the cell.
// A route lists the corners of a wire's centre line, which is rounded to wire_bend at each.

wire_radius = wire_diameter / 2;

function on_sugar(joint) = [joint.x, joint.y, sugar_z - joint.z];
function on_cell(height) = [cell_corner.x, cell_corner.y + wire_radius, back_thickness + cell_tape + height];

red_route = [
    on_sugar(red_joint),
    [62.9, 12.28, 3.7],
    [60.39, 11.24, 1.38],
    [60.09, 13.82, 2.04],
    [58.74, 21.12, 2.56],
    [56.71, 31.18, 2.52],
    on_cell(red_exit) + 1.2 * cell_heading,
    on_cell(red_exit),
];

black_route = [
    on_sugar(black_joint),
    [55.01, 12.28, 3.43],
    [57.34, 13.41, 2.44],
    [57.25, 17.86, 3.1],
    [57.11, 24.15, 4.07],
    [56.43, 30.14, 4.22],
    on_cell(black_exit) + 2.2 * cell_heading,
    on_cell(black_exit),
];

function unit(v) = v / norm(v);

// Points on the arc that rounds a corner.
function bend(before, corner, after) = let(
    ahead = unit(corner - before),
    onward = unit(after - corner),
    angle = acos(ahead * onward),
    inward = unit(onward - ahead * cos(angle)),
    start = corner - ahead * wire_bend * tan(angle / 2),
    steps = ceil(angle / 10)
) [for (i = [0:steps]) let(a = angle * i / steps) start + wire_bend * (ahead * sin(a) + inward * (1 - cos(a)))];

function centre_line(route) = let(last = len(route) - 1)
    [route[0], for (i = [1:last - 1]) each bend(route[i - 1], route[i], route[i + 1]), route[last]];

function line_length(line, from = 0) =
    from == len(line) - 1 ? 0 : norm(line[from + 1] - line[from]) + line_length(line, from + 1);

function route_length(route) = line_length(centre_line(route));

module wire(route) difference() {
    line = centre_line(route);
    for (i = [1:len(line) - 1]) hull() for (p = [line[i - 1], line[i]]) translate(p) sphere(wire_radius, $fn = 12);
    translate(line[len(line) - 1] - wire_radius * cell_heading) cube(wire_diameter, center = true);  // inside the cell
}
