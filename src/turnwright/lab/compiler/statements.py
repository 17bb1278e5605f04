"""Translates statements, and so whole functions."""

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from turnwright.lab.compiler import loops
from turnwright.lab.compiler.assembly import Value, whole
from turnwright.lab.compiler.errors import CompileError
from turnwright.lab.compiler.expressions import Expressions, unsupported
from turnwright.lab.compiler.kinds import FLOAT, INT, NONE, Kind, registers_of

if TYPE_CHECKING:
    from turnwright.lab.compiler.program import Program, Routine

SHORT = 130
"""Instructions. A shorter function is always inlined: it is often a cheap test in front of a rare, long call, and left
to itself LLVM would first fold that call into it and then find it too long."""


class Function(Expressions):
    """One function, for one set of argument kinds. It returns a fault bit, then its result."""

    def __init__(self, program: "Program", function: Callable[..., Any], routine: "Routine") -> None:
        super().__init__(program, function)
        self._routine = routine
        self._loops: list[tuple[str, str]] = []
        self._failed, self._result = self.code.variable(INT), self.code.variable(routine.result)

    def translate(self, body: list[ast.stmt], parameters: dict[str, Kind]) -> str:
        code, routine, declared = self.code, self._routine, []
        for name, kind in parameters.items():
            value = Value(kind, tuple("%" + code.name() for _ in registers_of(kind)))
            declared += value.arguments()
            self.bind(name, value)
        self._block(body)
        if routine.result == NONE:
            self._return(Value(NONE))
        self._write_exit()
        traits = "nounwind alwaysinline" if len(code.lines) < SHORT else "nounwind"
        head = f"define internal {routine.returns} {routine.symbol}({', '.join(declared)}) {traits} {{"
        return "\n".join([head, *code.entry, *code.lines, "}"])

    def _write_exit(self) -> None:
        """One `ret` for all, so that the fault bit is a value of its own, which LLVM can fold away on inlining."""
        code, returns, result = self.code, self._routine.returns, "undef"
        code.place("fault")
        code.set(self._failed, whole(1))
        code.place("exit")
        failed = code.truth(code.get(self._failed))
        for place, argument in enumerate([f"i1 {failed}", *code.get(self._result).arguments()]):
            result = code.op(f"insertvalue {returns} {result}, {argument}, {place}")
        code.lines.append(f"ret {returns} {result}")

    def _block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            try:
                self._statement(statement)
            except CompileError as error:
                error.places.append((self.function.__code__.co_filename, statement.lineno))
                raise

    def _statement(self, node: ast.stmt) -> None:
        code = self.code
        match node:
            case ast.Expr(value=expression):
                self.value(expression)
            case ast.Assign(targets=targets, value=source):
                value = self.value(source)
                for target in targets:
                    self.assign(target, value)
            case ast.AnnAssign(target=target, value=ast.expr() as source, annotation=annotation):
                value = self.value(source)
                self.assign(target, code.convert(value, FLOAT) if ast.unparse(annotation) == "float" else value)
            case ast.AugAssign():
                self._update(node)
            case ast.Return(value=result):
                self._return(self.value(result) if result else Value(NONE))
            case ast.If():
                self._if(node)
            case ast.Match():
                self._match(node)
            case ast.For(orelse=[_, *_]) | ast.While(orelse=[_, *_]):
                raise CompileError("a loop's else has no compiled form. Return from the loop, or keep a flag.")
            case ast.For(target=target, iter=items, body=body):

                def one_pass(item: Value, onward: str, done: str) -> None:
                    self.assign(target, item)
                    self._loop_body(body, onward, done)

                loops.over(self, items, one_pass)
            case ast.While(test=test, body=body):
                top, done = code.name(), code.name()
                code.place(top)
                code.jump_unless(self.test(test), done)
                self._loop_body(body, top, done)
                code.jump(top)
                code.place(done)
            case ast.Continue():
                code.jump(self._loops[-1][0])
            case ast.Break():
                code.jump(self._loops[-1][1])
            case ast.Assert(test=test):
                code.fault_if(code.op(f"xor i1 {self.test(test)}, true"))
            case ast.Raise():
                code.jump("fault")
            case ast.Pass() | ast.AnnAssign():
                pass
            case _:
                raise unsupported(node)

    def _loop_body(self, body: list[ast.stmt], onward: str, done: str) -> None:
        self._loops.append((onward, done))
        self._block(body)
        self._loops.pop()

    def _update(self, node: ast.AugAssign) -> None:
        """`target += value`, which reads the target first and evaluates its parts once."""

        def updated(old: Value) -> Value:
            return self.code.calculate(self.operator(node.op), old, self.value(node.value))

        match node.target:
            case ast.Attribute(value=source, attr=name):
                owner = self.value(source)
                self.set_attribute(owner, name, updated(self.attribute(owner, name)))
            case ast.Subscript(value=source, slice=place):
                items, index = self.value(source), self.value(place)
                self.set_item(items, index, updated(self.subscript(items, index)))
            case target:
                self.assign(target, updated(self.value(target)))

    def _return(self, value: Value) -> None:
        self.code.set(self._result, value)
        self.code.jump("exit")

    def _if(self, node: ast.If) -> None:
        condition = self.value(node.test)
        if condition.literal is not None:  # such as `hook is None`: the other branch need not compile
            self._block(node.body if condition.literal else node.orelse)
            return
        done = self.code.name()
        with self.code.only_if(self.code.truth(condition)):
            self._block(node.body)
            self.code.jump(done)
        self._block(node.orelse)
        self.code.place(done)

    def _match(self, node: ast.Match) -> None:
        subject, done = self.value(node.subject), self.code.name()
        for case in node.cases:
            onward = self.code.name()
            self.code.jump_unless(self._fits(case.pattern, subject), onward)
            if case.guard:
                self.code.jump_unless(self.test(case.guard), onward)
            self._block(case.body)
            self.code.jump(done)
            self.code.place(onward)
        self.code.place(done)

    def _fits(self, pattern: ast.pattern, subject: Value) -> str:
        match pattern:
            case ast.MatchValue(value=expected):
                return self.code.compare("eq", subject, self.value(expected))
            case ast.MatchOr(patterns=alternatives):
                bit = "false"
                for alternative in alternatives:
                    bit = self.code.op(f"or i1 {bit}, {self._fits(alternative, subject)}")
                return bit
            case ast.MatchAs(pattern=None, name=name):
                self.bind(name or "_", subject)
                return "true"
        raise CompileError("a case can only be a value, several joined by |, a name or _. Use if for the rest.")
