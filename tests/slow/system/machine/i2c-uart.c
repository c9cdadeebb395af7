// SPDX-License-Identifier: MIT
/*
 * An I2C adapter whose wires are QEMU's PL011 UART, with machine.py at the far end. It needs no
 * process in the guest, so it still works in the last moments of a shutdown.
 *
 * A message is its address, 1 to read or 0 to write, its length in two bytes, and any bytes written.
 * The reply is 1 and any bytes read, or 0 if nothing has that address.
 */
#include <linux/delay.h>
#include <linux/i2c.h>
#include <linux/io.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/platform_device.h>

enum { DATA = 0x00, FLAGS = 0x18, CONTROL = 0x30 };
enum { NOTHING_TO_READ = 0x10, ENABLE = 0x301 };

static void __iomem *uart;

static void send(u8 byte)
{
	writel(byte, uart + DATA);
}

static u8 receive(void)
{
	while (readl(uart + FLAGS) & NOTHING_TO_READ)
		usleep_range(200, 400);
	return readl(uart + DATA);
}

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	struct i2c_msg *message;
	int i;

	for (message = messages; message < messages + count; message++) {
		bool reading = message->flags & I2C_M_RD;

		send(message->addr);
		send(reading);
		send(message->len >> 8);
		send(message->len);
		for (i = 0; !reading && i < message->len; i++)
			send(message->buf[i]);
		if (!receive())
			return -EREMOTEIO;
		for (i = 0; reading && i < message->len; i++)
			message->buf[i] = receive();
	}
	return count;
}

static u32 functionality(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .master_xfer = transfer, .functionality = functionality };
static struct i2c_adapter adapter = { .owner = THIS_MODULE, .name = "i2c-uart", .algo = &algorithm, .nr = 1 };

static int probe(struct platform_device *device)
{
	uart = devm_platform_ioremap_resource(device, 0);
	if (IS_ERR(uart))
		return PTR_ERR(uart);
	writel(ENABLE, uart + CONTROL);
	adapter.dev.parent = &device->dev;
	adapter.dev.of_node = device->dev.of_node;
	return i2c_add_numbered_adapter(&adapter);
}

static const struct of_device_id matches[] = { { .compatible = "pocket-cricket,i2c-uart" }, {} };
MODULE_DEVICE_TABLE(of, matches);

static struct platform_driver i2c_uart = {
	.probe = probe,
	.driver = { .name = "i2c-uart", .of_match_table = matches },
};
builtin_platform_driver(i2c_uart);

MODULE_DESCRIPTION("I2C over QEMU's UART");
MODULE_LICENSE("Dual MIT/GPL");
