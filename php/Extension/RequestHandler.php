<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Extension;

/** Answers the engine for a plugin's data type. The engine reads the file, parses, counts, writes and reports. */
interface RequestHandler
{
    public const HANDLER_TAG = 'fujin_shuttle.request_handler';

    /** The value of `--type`. */
    public function dataType(): string;

    /** Compares rows with the shop, and notes the difference on the batch. A row that it does not name is unchanged. */
    public function compare(Batch $batch, Backend $backend): void;

    /**
     * @param ?string $after the key of the last row so far
     * @return list<array<string, ?scalar>> the next rows of an export, as values by field; none at the end
     */
    public function page(?string $after, int $limit, Backend $backend): array;
}
