import { parseExpression } from "./expressions.ts";
import { parseTypeName, startsType } from "./names.ts";
import type { Declaration, Expression, Statement, StatementOf, SwitchCase } from "./syntax.ts";
import type { TokenCursor } from "./token-cursor.ts";

const STARTS_DECLARATION = new Set(["static", "const", "class", "struct", "union", "enum", "typedef"]);

/** Parses the statements of a function's body. Declarations hold statements in turn, so their parser is passed in. */
export class StatementParser {
  constructor(
    private readonly cursor: TokenCursor,
    private readonly parseDeclarations: () => Declaration[],
  ) {}

  block(): StatementOf<"block"> {
    const at = this.cursor.expect("{");
    const statements: Statement[] = [];
    while (!this.cursor.accept("}")) statements.push(this.statement());
    return { kind: "block", at, statements };
  }

  private statement(): Statement {
    return this.cursor.nested(() => this.controlStatement() ?? this.simpleStatement());
  }

  private controlStatement(): Statement | undefined {
    const { cursor } = this;
    const at = cursor.peek();
    if (cursor.isAtEnd) throw cursor.unexpected("'}'");
    if (cursor.is("{")) return this.block();
    if (cursor.is("if")) return this.ifStatement();
    if (cursor.is("for")) return this.forLoop();
    if (cursor.is("switch")) return this.switchStatement();
    if (cursor.accept("while")) {
      return { kind: "loop", at, test: this.bracketed(), body: this.statement(), testsFirst: true };
    }
    if (cursor.accept("do")) {
      const body = this.statement();
      cursor.expect("while");
      return this.ended({ kind: "loop", at, body, test: this.bracketed(), testsFirst: false });
    }
    if (cursor.accept("break")) return this.ended({ kind: "break", at });
    if (cursor.accept("continue")) return this.ended({ kind: "continue", at });
    if (cursor.accept("return")) return { kind: "return", at, value: this.expressionUntil(";") };
    if (cursor.accept("delete")) return this.ended({ kind: "delete", at, expression: parseExpression(cursor) });
    return undefined;
  }

  private simpleStatement(): Statement {
    const at = this.cursor.peek();
    if (this.startsDeclaration()) return { kind: "declarations", at, declarations: this.parseDeclarations() };
    const expression = this.expressionUntil(";");
    return expression ? { kind: "expression", at, expression } : { kind: "block", at, statements: [] };
  }

  private startsDeclaration(): boolean {
    const { cursor } = this;
    if (STARTS_DECLARATION.has(cursor.peek().text)) return true;
    // Two names in a row can only be a declaration. If the first is no type, the checker says so.
    if (cursor.isIdentifier() && cursor.isIdentifier(1)) return true;
    return startsType(cursor) && cursor.lookAhead(() => parseTypeName(cursor) && cursor.peek().kind === "word");
  }

  /** A chain of `else if` is read in a loop, as it is not nesting to whoever wrote it. */
  private ifStatement(): Statement {
    const { cursor } = this;
    const branches: StatementOf<"if">[] = [];
    let hasElse: boolean;
    do {
      branches.push({ kind: "if", at: cursor.expect("if"), test: this.bracketed(), yes: this.statement() });
      hasElse = cursor.accept("else");
    } while (hasElse && cursor.is("if"));
    const last = hasElse ? this.statement() : undefined;
    return branches.reduceRight<Statement | undefined>((no, branch) => ({ ...branch, no }), last) as Statement;
  }

  private forLoop(): Statement {
    const at = this.cursor.expect("for");
    this.cursor.expect("(");
    const start = this.simpleStatement();
    const test = this.expressionUntil(";");
    const step = this.expressionUntil(")");
    return { kind: "loop", at, start, test, step, body: this.statement(), testsFirst: true };
  }

  private switchStatement(): Statement {
    const at = this.cursor.expect("switch");
    const value = this.bracketed();
    const cases: SwitchCase[] = [];
    this.cursor.expect("{");
    while (!this.cursor.accept("}")) cases.push(this.switchCase());
    return { kind: "switch", at, value, cases };
  }

  private switchCase(): SwitchCase {
    const { cursor } = this;
    const label = cursor.accept("default") ? undefined : cursor.expect("case") && parseExpression(cursor);
    cursor.expect(":");
    const statements: Statement[] = [];
    while (!cursor.is("case") && !cursor.is("default") && !cursor.is("}")) statements.push(this.statement());
    return { label, statements };
  }

  private bracketed(): Expression {
    this.cursor.expect("(");
    const expression = parseExpression(this.cursor);
    this.cursor.expect(")");
    return expression;
  }

  private expressionUntil(close: string): Expression | undefined {
    const expression = this.cursor.is(close) ? undefined : parseExpression(this.cursor);
    this.cursor.expect(close);
    return expression;
  }

  private ended(statement: Statement): Statement {
    this.cursor.expect(";");
    return statement;
  }
}
