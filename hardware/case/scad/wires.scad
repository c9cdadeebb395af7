// The cell's two wires: from their pads under the PiSugar, between its inductor and the post, and
// through the gap in the fence to the end of the cell. Each route is the line of a wire's centre.

wire_radius = wire_diameter / 2;
pad_z = sugar_z - wire_radius;
cell_corner = cell_centre + [cell_size.x, -cell_size.y] / 2;

function on_cell(height) = [cell_corner.x + wire_radius, cell_corner.y + 2, back_thickness + cell_tape + height];

red_route = [
    [red_pad.x, red_pad.y, pad_z],
    [62.8, 16.5, 3.1],
    [59.2, 23, 3.1],
    [58.2, 25.6, 3.7],
    [lane_x[1] - wire_radius - 0.05, 29.8, 3.7],
    [lane_x[1] - wire_radius - 0.05, 33, 4],
    on_cell(cell_size.z / 5),
];

black_route = [
    [black_pad.x, black_pad.y, pad_z],
    [55.2, 14.5, 2.6],
    [57.15, 16.5, 2.5],
    [57.15, 24.3, 2.5],
    [lane_x[0] + wire_radius + 0.05, 29.5, 2.5],
    [lane_x[0] + wire_radius + 0.05, 31.6, 5.4],
    [cell_corner.x + wire_radius + 0.05, 33, 6.5],
    on_cell(cell_size.z / 2),
];

function route_length(route, from = 0) =
    from == len(route) - 1 ? wire_radius : norm(route[from + 1] - route[from]) + route_length(route, from + 1);

module wire(route) for (i = [1:len(route) - 1]) hull() for (p = [route[i - 1], route[i]])
    translate(p) sphere(wire_radius, $fn = 12);
