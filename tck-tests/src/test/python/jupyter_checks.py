"""Drives the installed kernel with Jupyter's own clients.

JupyterTest runs this in a scratch folder, with JUPYTER_PATH set and `page.ipynb` written by `gleba notebook`.
"""

import json
import socket
import subprocess
import sys
import unittest
from typing import Any, ClassVar

import jupyter_kernel_test
import nbformat
import zmq
from jupyter_client.session import Session
from jupyter_kernel_test.msgspec_v5 import validate_message
from nbclient import NotebookClient

Message = dict[str, Any]

PATIENCE = 180
DELIMITER = b"<IDS|MSG>"


def printed(outputs: list[Message], stream: str = "stdout") -> str:
    return "".join(
        m["content"]["text"] for m in outputs if m["msg_type"] == "stream" and m["content"]["name"] == stream
    )


class Kernel(jupyter_kernel_test.KernelTests):
    """The base class's tests, which these samples feed, and ours share one kernel."""

    kernel_name = "gleba"
    language_name = "gleba"
    file_extension = ".gleba"
    code_hello_world = 'print("hello, world")'
    code_stderr = '%%js\nconsole.error("careful")'
    code_generate_error = 'throw "no"'
    code_inspect_sample = "linspace"
    code_history_pattern = "6*7"
    supported_history_operations = ("tail", "range", "search")
    completion_samples: ClassVar = [
        {"text": "linsp", "matches": ["linspace"]},
        {"text": "%%p", "matches": ["%%python"]},
    ]
    complete_code_samples: ClassVar = ["1 + 1", "fn f() {\n}", "%%cuda\nint x;\n"]
    incomplete_code_samples: ClassVar = ["fn f() {", "1 +", '"""text', "%%python\nx = 1"]
    invalid_code_samples: ClassVar = ["1 )", "%%cobol\n"]
    code_execute_result: ClassVar = [{"code": "6 * 7", "result": "42"}, {"code": "devices()", "mime": "text/html"}]
    code_display_data: ClassVar = [{"code": "show(zeros([16, 16], dtype: u8))", "mime": "image/png"}]

    def execute_helper(self, code: str, **options: Any) -> tuple[Message, list[Message]]:
        """The base class's waits only a tenth of a second for output, which a busy machine misses."""
        return self.finish(self.kc.execute(code, **options))

    def reply(self, request: str) -> Message:
        while True:
            reply: Message = self.kc.get_shell_msg(timeout=PATIENCE)
            if reply["parent_header"]["msg_id"] == request:
                return reply

    def next_output(self, request: str) -> Message:
        while True:
            message: Message = self.kc.get_iopub_msg(timeout=PATIENCE)
            if message["parent_header"].get("msg_id") == request:
                validate_message(message, message["msg_type"], request)
                if message["msg_type"] != "execute_input" and message["content"].get("execution_state") != "busy":
                    return message

    def finish(self, request: str) -> tuple[Message, list[Message]]:
        reply = self.reply(request)
        validate_message(reply, "execute_reply", request)
        outputs = []
        while (message := self.next_output(request))["msg_type"] != "status":
            outputs.append(message)
        return reply, outputs

    def run_cell(self, code: str) -> list[Message]:
        reply, outputs = self.execute_helper(code)
        self.assertEqual(reply["content"]["status"], "ok", reply["content"])
        return outputs

    def value(self, code: str) -> str:
        return str(self.run_cell(code)[-1]["content"]["data"]["text/plain"])

    def error(self, code: str) -> Message:
        content: Message = self.execute_helper(code)[0]["content"]
        self.assertEqual(content["status"], "error")
        return content

    def ask(self, kind: str, content: Message) -> Message:
        message = self.kc.session.msg(kind, content)
        self.kc.shell_channel.send(message)
        answer: Message = self.reply(message["header"]["msg_id"])["content"]
        return answer

    def connect(self, kind: int, port: int) -> Any:
        peer = zmq.Context.instance().socket(kind)
        peer.rcvtimeo = PATIENCE * 1000
        peer.connect(f"tcp://{self.km.ip}:{port}")
        self.addCleanup(peer.close, 0)
        return peer

    def test_counts_only_stored_cells(self) -> None:
        first = self.execute_helper("1")[0]["content"]["execution_count"]
        reply, outputs = self.execute_helper('let quiet = 5; print("x"); show(1); 2', silent=True)
        self.assertEqual((reply["content"]["execution_count"], outputs), (first, []))
        self.assertEqual(self.execute_helper("3", store_history=False)[0]["content"]["execution_count"], first)
        result = self.run_cell("quiet")[0]["content"]
        self.assertEqual((result["execution_count"], result["data"]["text/plain"]), (first + 1, "5"))
        history = self.ask("history_request", {"hist_access_type": "tail", "n": 2, "output": True})["history"]
        self.assertEqual(history, [[1, first, ["1", "1"]], [1, first + 1, ["quiet", "5"]]])

    def test_user_expressions(self) -> None:
        reply, _ = self.execute_helper("let side = 4; 9", user_expressions={"area": "side * side", "bad": "nope"})
        found = reply["content"]["user_expressions"]
        self.assertEqual(found["area"]["data"]["text/plain"], "16")
        self.assertEqual((found["bad"]["status"], found["bad"]["ename"]), ("error", "name"))
        self.assertEqual(self.value("_"), "9")

    def test_an_error_has_the_report_and_loses_nothing(self) -> None:
        error = self.error("let kept = 3\n[1][kept]")
        self.assertEqual(error["ename"], "index")
        self.assertRegex(error["traceback"][0], rf"^In\[{error['execution_count']}\]:2:\d+: error: ")
        self.assertEqual(error["traceback"][1], "  [1][kept]")
        self.assertEqual(self.value("kept"), "3")

    def test_a_stack_overflow_is_an_error(self) -> None:
        self.assertEqual(self.error("fn deep(n) => deep(n + 1) + 1\ndeep(0)")["ename"], "stack")
        self.assertEqual(self.value("1 + 1"), "2")

    def test_an_error_stops_the_queue_only_if_asked(self) -> None:
        for stop, status in (True, "aborted"), (False, "ok"):
            failing = self.kc.execute('let t = now(); while now() < t + 0.5 { }; throw "no"', stop_on_error=stop)
            waiting = self.kc.execute("1")
            self.assertEqual(self.reply(failing)["content"]["status"], "error")
            self.assertEqual(self.reply(waiting)["content"]["status"], status)
            self.assertEqual(self.value("2"), "2")

    def test_output_keeps_its_order(self) -> None:
        outputs = self.run_cell('kernel hi() { print("from", global_id.x) }\nhi(threads: 1); show(1); print("é😀"); 2')
        self.assertEqual([m["msg_type"] for m in outputs], ["stream", "display_data", "stream", "execute_result"])
        self.assertEqual(printed(outputs), "from 0\né😀\n")

    def test_a_flood_is_batched(self) -> None:
        outputs = self.run_cell('for i in 0..50000 { print("😀", i) }')
        self.assertEqual(printed(outputs), "".join(f"😀 {i}\n" for i in range(50000)))
        self.assertLess(len(outputs), 5000)

    def test_a_running_cell_streams_beats_and_is_interrupted(self) -> None:
        self.run_cell("let before = ones(1); kernel spin(x: f32[]) { while x[0] > 0 { x[0] = 1.0 } }")
        heart = self.connect(zmq.REQ, self.km.hb_port)
        for endless in "while true { }", 'while true { print("more") }', "spin(before, threads: 1)":
            request = self.kc.execute('print("running"); ' + endless)
            self.assertIn("running", self.next_output(request)["content"]["text"])
            heart.send(b"ping")
            self.assertEqual(heart.recv(), b"ping")
            self.km.interrupt_kernel()
            self.assertEqual(self.finish(request)[0]["content"]["ename"], "interrupt")
            self.assertEqual(self.value("before[0]"), "1.0")

    def test_an_interrupt_counts_from_the_busy_message(self) -> None:
        request = self.kc.execute("while true { }")
        while self.kc.get_iopub_msg(timeout=PATIENCE)["parent_header"].get("msg_id") != request:
            pass
        self.km.interrupt_kernel()
        self.assertEqual(self.finish(request)[0]["content"]["ename"], "interrupt")

    def test_positions_count_code_points(self) -> None:
        code = '"😀😀"; linsp + 1'
        found = self.ask("complete_request", {"code": code, "cursor_pos": 11})
        self.assertEqual((found["matches"], found["cursor_start"], found["cursor_end"]), (["linspace"], 6, 11))
        about = self.ask("inspect_request", {"code": '"😀😀😀😀"; abs', "cursor_pos": 9})
        self.assertIn("abs(", about["data"]["text/plain"])
        self.assertFalse(self.ask("inspect_request", {"code": "nothing_here", "cursor_pos": 99})["found"])

    def test_odd_requests_are_answered(self) -> None:
        self.assertEqual(self.ask("comm_info_request", {}), {"status": "ok", "comms": {}})
        self.assertEqual(self.ask("teapot_request", {})["status"], "error")
        self.assertIn("'code' is not a string", self.ask("execute_request", {"code": 1})["evalue"])
        self.assertIn("no 'code'", self.ask("complete_request", {})["evalue"])

    def test_bad_messages_are_dropped(self) -> None:
        self.run_cell("var runs = 0")
        session = self.kc.session
        forger = Session(key=b"another key")
        good = session.serialize(session.msg("execute_request", {"code": "runs += 1"}))
        header = good[2]
        malformed = [[b"{", b"{}", b"{}", b"{}"], [b"{}"] * 4, [header, b"{}", b"{}", b"[" * 100000]]
        for port in self.km.shell_port, self.km.control_port:
            peer = self.connect(zmq.DEALER, port)
            for kind in "execute_request", "shutdown_request":
                forger.send(peer, kind, {"code": "runs += 10"})
            peer.send_multipart([DELIMITER, b"", *good[2:]])
            peer.send_multipart([b"\xff"])
            peer.send_multipart([DELIMITER, b"short"])
            for parts in malformed:
                peer.send_multipart([DELIMITER, session.sign(parts), *parts])
            expected = ["kernel_info_reply"]
            if port == self.km.shell_port:
                peer.send_multipart(good)
                expected.insert(0, "execute_reply")
            peer.send_multipart(good)
            session.send(peer, "kernel_info_request", {})
            self.assertEqual([json.loads(peer.recv_multipart()[2])["msg_type"] for _ in expected], expected)
            with socket.create_connection((self.km.ip, port)) as raw:
                raw.sendall(b"GET / HTTP/1.1\r\n\r\n" * 20)
        self.assertEqual(self.value("runs"), "1")

    def test_python_and_js_share_values(self) -> None:
        self.run_cell("let common = arange(4)")
        self.assertEqual(self.value("%%python\ncommon[0] = 7\nfrom_python = len(common)\n{1: None}"), "{1: None}")
        self.run_cell("%%js\nvar from_js = `${from_python}!`")
        self.assertEqual(self.value("[common[0], from_js]"), '[7, "4!"]')
        self.assertEqual(self.value("%%js\ncommon"), self.value("common"))
        self.assertIn("line 3", "\n".join(self.error("%%python\n\n1 / 0")["traceback"]))

    def test_module_cells(self) -> None:
        source = 'kernel void put(global int *x) { x[0] = 5; printf("${1} \\"\\"\\" %d\\n", x[0]); } // """'
        self.run_cell("%%opencl\n" + source)
        outputs = self.run_cell('with device("opencl") { put(zeros(1, dtype: i32), threads: 1) }')
        self.assertEqual(printed(outputs), '${1} """ 5\n')
        self.run_cell("let module = nil")
        self.run_cell("%%opencl named\n" + source)
        self.assertEqual(self.value("[named.kernels, device().kind]"), '[["put"], "cpu"]')
        error = self.error("%%opencl\nkernel void f(global int *x) {\n  x[0] = nope;\n}")
        self.assertEqual(error["ename"], "compile")
        self.assertRegex(error["traceback"][0], rf"^In\[{error['execution_count']}\]:3:10: error: ")

    def test_shader_cells(self) -> None:
        if self.value("gl.available") != "true":
            self.skipTest("needs OpenGL")
        self.run_cell("%%glsl shader\nlayout(local_size_x = 1) in;\nbuffer B { int x[]; };\nvoid main() { x[0] = 5; }")
        self.assertEqual(self.value("shader.main.signature"), '"main(x: i32*)"')
        error = self.error("%%glsl\nvoid main() {\n  int x = nope;\n}")
        self.assertRegex(error["traceback"][0], rf"^In\[{error['execution_count']}\]:3:11: error: ")

    def test_wrong_magics(self) -> None:
        self.assertEqual(self.error("%%cobol\n1")["evalue"], "there is no cell magic '%%cobol'")
        self.assertEqual(self.error("%%js 1")["evalue"], "%%js takes nothing after it")
        self.assertEqual(self.error("%%cuda a;b\n")["evalue"], "%%cuda takes only a name for its module")

    def test_zz_a_restart_during_a_cell_forgets_all(self) -> None:
        """Last by its name, since it leaves a cold kernel."""
        self.next_output(self.kc.execute('let old = 1; print("running"); while true { }'))
        process = self.km.provisioner.process
        self.kc.shutdown(restart=True)
        while (reply := self.kc.get_control_msg(timeout=PATIENCE))["msg_type"] != "shutdown_reply":
            pass
        self.assertEqual(reply["content"], {"status": "ok", "restart": True})
        self.assertEqual(process.wait(PATIENCE), 0)
        self.km.restart_kernel(now=True)
        self.kc.wait_for_ready(PATIENCE)
        error = self.error("old")
        self.assertEqual((error["ename"], error["execution_count"]), ("name", 1))


class Notebooks(unittest.TestCase):
    def test_nbclient_runs_what_gleba_notebook_wrote(self) -> None:
        with open("page.ipynb", encoding="utf-8") as file:
            nbformat.validate(json.load(file))
        notebook = nbformat.read("page.ipynb", as_version=4)

        def kinds() -> list[list[str]]:
            return [[output.output_type for output in cell.outputs] for cell in notebook.cells if "outputs" in cell]

        expected = [["stream", "display_data"], ["execute_result"]]
        self.assertEqual(kinds(), expected)
        NotebookClient(notebook, timeout=PATIENCE, startup_timeout=PATIENCE).execute()
        nbformat.validate(notebook)
        self.assertEqual(kinds(), expected)
        self.assertEqual(notebook.cells[-1].outputs[0].data["text/plain"], "6")


class Orphans(unittest.TestCase):
    def test_the_kernel_ends_with_its_front_end(self) -> None:
        """The kernel holds the front end's output open, so that pipe ends only when both have."""
        front_end = (
            "import os, jupyter_client.manager as m\n"
            f"manager, _ = m.start_new_kernel({PATIENCE}, kernel_name='gleba')\n"
            "print(manager.provisioner.pid, flush=True)\n"
            "os._exit(0)"
        )
        run = subprocess.run([sys.executable, "-c", front_end], stdout=subprocess.PIPE, timeout=PATIENCE, check=True)
        self.assertTrue(run.stdout.strip().isdigit())


if __name__ == "__main__":
    unittest.main()
