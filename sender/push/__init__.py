"""A push, in four steps. A dry run, an export, `sender explain` and the backtest take the same ones.

1. copying.py copies the contract, and what the ledger has that the build did not count, into the tables of tables.sql.
2. The SQL in decide/ gives each person's offers that may go now, or the reason why none may.
3. draw.py draws that mail's items. plan.py goes down the line, and allotment.py keeps the quotas exact.
4. send.py has sender/sending/ record, send and record.
"""
