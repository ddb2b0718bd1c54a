<?php

declare(strict_types=1);

namespace Fujin\Shuttle\Tests\Import\Undo;

use Fujin\Shuttle\Tests\Support\CatalogState;
use Fujin\Shuttle\Tests\Support\ImportTestCase;
use Fujin\Shuttle\Tests\Support\Media\WithImages;
use Fujin\Shuttle\Tests\Support\Undoing;

final class ImagesTest extends ImportTestCase
{
    use Undoing;
    use WithImages;

    public function test_galleries_go_back_and_a_product_that_stays_keeps_its_own(): void
    {
        $this->setUpImages();
        $this->create('Old', ['media' => $this->cell('a', 'b')]);
        $before = CatalogState::of($this->sql);
        $row = fn(string $number): array => self::newProduct($number, ['media' => $this->cell('c', 'b')]);
        $this->undo($this->track(array_map($row, ['Old', 'New'])));
        $this->assertState($before);
        $this->images->takeRequests();

        $job = $this->track(array_map($row, ['Old', 'New']));
        $this->update('New', ['ean' => '1']);
        $this->undoInPart($job);

        self::assertSame(['a* b', 'c* b'], array_map($this->gallery(...), ['Old', 'New']));
        self::assertSame([], $this->images->takeRequests());
    }
}
